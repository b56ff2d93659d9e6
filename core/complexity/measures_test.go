package complexity

import (
	"encoding/json"
	"math"
	"math/bits"
	"os"
	"strconv"
	"strings"
	"testing"

	"simbias/core/boolfn"
)

func parse(t testing.TB, text string, inputs int) boolfn.Table {
	t.Helper()
	f, err := boolfn.ParseTarget(text, inputs)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestReferenceLZ(t *testing.T) {
	text, err := os.ReadFile("testdata/lz.json")
	var cases []struct {
		Bits string
		LZ76 int
		LZ   float64
	}
	if err != nil || json.Unmarshal(text, &cases) != nil || len(cases) == 0 {
		t.Fatal("cannot read the reference", err)
	}
	for _, c := range cases {
		f := parse(t, c.Bits, 0)
		if phrases := phrases(f); len(phrases) != c.LZ76 || strings.Join(phrases, "") != c.Bits || math.Abs(LZ(f)-c.LZ) > 1e-6 {
			t.Errorf("%s: phrases %v and LZ %g, want %d and %g", c.Bits, phrases, LZ(f), c.LZ76, c.LZ)
		}
	}
}

func TestAuthorsLZ(t *testing.T) {
	text, err := os.ReadFile("../../../shared/data/authors-lz.txt")
	if err != nil {
		t.Skip("../shared/data/authors-lz.txt is absent")
	}
	fields := strings.Fields(string(text))
	if len(fields) != 100 {
		t.Fatalf("%d fields, want 50 functions with their values", len(fields))
	}
	for i := 0; i < len(fields); i += 2 {
		want, _ := strconv.ParseFloat(fields[i+1], 64)
		if got := LZ(parse(t, fields[i], 7)); got != want {
			t.Errorf("%s: LZ %g, want %g", fields[i], got, want)
		}
	}
}

func TestKnownAnswers(t *testing.T) {
	// Entropy, CSR, generalization and expression complexity of functions of 7 inputs.
	for text, want := range map[string][4]float64{
		"zeros": {0, 0, 0, 0},
		"ones":  {0, 0, 0, 0},
		"x3":    {1, 1, 1.0/7 + 6.0/21, 0},
		"!x7":   {1, 1, 1.0/7 + 6.0/21, 1},
		// 64 terms of 7 variables, half of them negated.
		"parity": {1, 1, 1, 64*7 - 1 + 64*7/2},
		// Inputs with 3 or 4 ones are critical, and there are 35 terms of 4 variables.
		"majority":             {1, 70.0 / 128, 140.0/448 + (21*10+35*6)/1344.0, 35*4 - 1},
		"x1&x2&x3&x4&x5&x6&x7": {7.0/128 + 127.0/128*math.Log2(128.0/127), 8.0 / 128, 7.0/448 + 21.0/1344, 6},
	} {
		f := parse(t, text, 7)
		for i, m := range Measures[1:5] {
			if got := m.Of(f); math.Abs(got.Number-want[i]) > 1e-12 || got.AtMost {
				t.Errorf("%s of %s is %v, want %g", m.Name, text, got, want[i])
			}
		}
	}
}

func TestNeighbourMeasuresFollowTheirDefinitions(t *testing.T) {
	for inputs := 1; inputs <= 9; inputs++ {
		for seed := range uint64(6) {
			f := boolfn.NearLZ(inputs, float64(seed<<inputs)/5, seed)
			var pairs, differing [13]float64
			critical := 0.0
			for x := range f.Len() {
				before := differing[1]
				for y := range f.Len() {
					distance := bits.OnesCount(uint(x ^ y))
					if pairs[distance]++; f.At(x) != f.At(y) {
						differing[distance]++
					}
				}
				critical += min(1, differing[1]-before)
			}
			csr, generalization := critical/float64(f.Len()), differing[1]/pairs[1]+differing[2]/max(1, pairs[2])
			if CSR(f) != csr || math.Abs(Generalization(f)-generalization) > 1e-12 {
				t.Errorf("%s: %g and %g, want %g and %g", f, CSR(f), Generalization(f), csr, generalization)
			}
		}
	}
}
