package sampler

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"simbias/core/model"
)

type seeded struct {
	*Map
	seed uint64
}

func mustSampler(t *testing.T, p Prior, seed uint64) seeded {
	t.Helper()
	m, err := Compile(p.Spec())
	if err != nil {
		t.Fatal(err)
	}
	return seeded{m, seed}
}

// mustDraw hands Draw a table full of ones, which it must overwrite.
func mustDraw(t *testing.T, s seeded, number uint64) []uint64 {
	t.Helper()
	table := slices.Repeat([]uint64{math.MaxUint64}, s.Words())
	if err := s.Sample(s.seed, number, table); err != nil {
		t.Fatal(err)
	}
	return table
}

// naiveOutput is the definition, in float64, on the same random numbers. It
// also returns the size of the output's terms, to judge rounding by.
func naiveOutput(p Prior, numbers []float32, rowPerInput bool, input int) (output, size float64) {
	values := make([]float64, p.Inputs.Len())
	for k := range values {
		if values[k] = float64(input >> k & 1); p.Inputs.PlusMinus {
			values[k] = 2*values[k] - 1
		}
	}
	for _, width := range append(slices.Clone(p.Hidden), 1) {
		fanIn, sigmaW, sigmaB := len(values), p.SigmaW, p.SigmaB
		if p.WeightFanIn {
			sigmaW /= math.Sqrt(float64(fanIn))
		}
		if p.BiasFanIn {
			sigmaB /= math.Sqrt(float64(fanIn))
		}
		if p.Uniform {
			sigmaW, sigmaB = sigmaW*math.Sqrt(3), sigmaB*math.Sqrt(3)
		}
		next := make([]float64, width)
		for u := range next {
			output = sigmaB * float64(numbers[fanIn*width+u])
			size = math.Abs(output)
			for k, v := range values {
				at := u*fanIn + k
				if rowPerInput {
					at = k*width + u
				}
				term := sigmaW * float64(numbers[at]) * v
				output, size = output+term, size+math.Abs(term)
			}
			next[u] = model.ActivationNamed(p.Activation).Value(output)
		}
		values, numbers = next, numbers[(fanIn+1)*width:]
	}
	return output, size
}

// compareWithNaive returns the share of outputs whose sign differs from the
// naive one although that is clear of rounding, and the method used.
func compareWithNaive(t *testing.T, p Prior) (float64, method) {
	t.Helper()
	s, count := mustSampler(t, p, 3), 1<<p.Inputs.Len()
	plan, _ := planOf(s.spec)
	draws, wrong := max(1, min(100, 2_000_000/(count*s.spec.Parameters()))), 0
	for n := range draws {
		table := mustDraw(t, s, uint64(n))
		if count < 64 && table[0]>>count != 0 {
			t.Fatalf("unused bits are set in %#x", table[0])
		}
		for i := range count {
			output, size := naiveOutput(p, s.θ, plan.method == folded, i)
			if math.IsNaN(output) || math.IsInf(output, 0) {
				t.Fatalf("the naive output is %v", output)
			}
			if size == 0 && p.Activation == "gelu" {
				continue // far in its tail the naive value underflows, and so loses its sign
			}
			if math.Abs(output) >= 1e-5*size && (output > 0) != (table[i/64]>>(i%64)&1 == 1) {
				wrong++
			}
		}
	}
	return float64(wrong) / float64(draws*count), plan.method
}

func TestDrawMatchesNaiveNetwork(t *testing.T) {
	shapes := [][]int{
		{1, 1}, {2, 1, 1}, {3, 2, 2, 1}, {5, 13, 7, 1}, {6, 40, 40, 1}, {7, 1}, {7, 40, 40, 1}, {7, 32, 20, 1}, {7, 65, 41, 1},
		{8, 33, 90, 1}, {9, 40, 40, 1}, {12, 3, 1}, {4, 1024, 1}, deep(4, 9, 6),
	}
	changes := []func(*Prior){
		func(*Prior) {},
		func(p *Prior) { p.Inputs.PlusMinus, p.BiasFanIn, p.SigmaB = true, false, 0.4 },
		func(p *Prior) { p.Uniform, p.WeightFanIn, p.SigmaW = true, false, 0.3 },
		func(p *Prior) { p.SigmaB = 0 },
	}
	for _, a := range model.Activations {
		for _, shape := range shapes {
			for i, change := range changes {
				if share, _ := compareWithNaive(t, fanIn(a.Name, shape...).with(change)); share > 0 {
					t.Errorf("%s %v, variant %d: %g of the outputs are wrong", a.Name, shape, i, share)
				}
			}
		}
	}
}

func TestExtremeSigmas(t *testing.T) {
	used := map[method]bool{}
	for _, a := range model.Activations {
		for _, shape := range [][]int{{3, 1}, {7, 40, 40, 1}, deep(3, 1, 32), deep(3, 4, 32), deep(3, 32, 32), {3, 40, 2, 40, 40, 40, 40, 1}} {
			for _, sigmaW := range []float64{0, 1e-6, 1, 1e6} {
				for _, sigmaB := range []float64{0, 1e-6, 1e6} {
					p := fanIn(a.Name, shape...).with(func(p *Prior) { p.SigmaW, p.SigmaB = sigmaW, sigmaB })
					if a.Name == "sin" && max(sigmaW, sigmaB) > 1 {
						continue // the sine of a million turns on digits that float32 does not have
					}
					share, method := compareWithNaive(t, p)
					used[method] = true
					// With huge weights tanh and erf are chaotic, and now and then amplify a rounding error.
					if chaotic := !a.Homogeneous && sigmaW > 1; share > 0 && !chaotic || share > 0.02 {
						t.Errorf("%s %v, sigmas %g and %g: %g of the outputs are wrong", a.Name, shape, sigmaW, sigmaB, share)
					}
				}
			}
		}
	}
	if len(used) != 4 {
		t.Errorf("only methods %v were tried", used)
	}
}

func TestOverflowIsAnError(t *testing.T) {
	s := mustSampler(t, fanIn("tanh", 3, 4, 1), 1)
	s.θ[s.spec.Parameters()-1] = float32(math.Inf(1))
	if err := s.Eval(s.θ, make([]uint64, 1)); !errors.Is(err, errOverflow) {
		t.Errorf("got %v", err)
	}
}

// Rounding may flip an output that is next to 0, and no other.
func TestShortcutsMatchTheGeneralPath(t *testing.T) {
	used := map[method]bool{}
	for _, p := range []Prior{
		fanIn("relu", 8, 40, 40, 1), fanIn("relu", 7, 33, 21, 1).with(func(p *Prior) { p.Uniform, p.Inputs.PlusMinus = true, true }),
		fanIn("relu", 7, 40, 40, 1).with(func(p *Prior) { p.Residual = true }),
		fanIn("leaky", 8, 70, 70, 1).with(func(p *Prior) { p.Residual, p.Uniform, p.Inputs.PlusMinus, p.SigmaW = true, true, true, 3 }),
		fanIn("relu", 9, 33, 33, 1).with(func(p *Prior) { p.Residual, p.SigmaB = true, 0 }),
		fanIn("leaky", 8, 70, 50, 1), fanIn("linear", 5, 9, 1, 7, 1).with(func(p *Prior) { p.Inputs.PlusMinus = true }),
		fanIn("relu", 5, 9, 7, 8, 1), fanIn("tanh", 7, 11, 1), fanIn("relu", 3, 1), fanIn("erf", 4, 6, 6, 1).with(func(p *Prior) { p.SigmaB = 1e-20 }),
		fanIn("gelu", 7, 9, 9, 9, 9, 1).with(func(p *Prior) { p.Residual = true }), fanIn("leaky", 5, 9, 4, 7, 1).with(func(p *Prior) { p.Norm = true }),
		fanIn("sin", 7, 12, 12, 12, 1).with(func(p *Prior) { p.Residual, p.Norm, p.Uniform = true, true, true }),
	} {
		s, net := mustSampler(t, p, 1), model.New(p.Spec())
		plan, _ := planOf(s.spec)
		used[plan.method] = true
		for n := range uint64(50) {
			table := mustDraw(t, s, n)
			net.Load(s.θ)
			for i, y := range net.Forward(p.Inputs.Cube()) {
				if math.Abs(float64(y)) > 1e-5 && (y > 0) != (table[i/64]>>(i%64)&1 == 1) {
					t.Fatalf("%+v, draw %d: the general path has %g on input %d", p, n, y, i)
				}
			}
		}
	}
	if !used[folded] || !used[dense] || !used[extended] || !used[collapsed] {
		t.Errorf("only methods %v were tried", used)
	}
}

// Mingard et al. (2019): without a bias, every count of ones below 2^n is equally likely.
func TestPerceptronHistogramIsFlat(t *testing.T) {
	const inputs, each = 6, 1000
	for _, uniform := range []bool{false, true} {
		s := mustSampler(t, fanIn("relu", inputs, 1).with(func(p *Prior) { p.SigmaB, p.Uniform = 0, uniform }), 1)
		var counts [1<<inputs + 1]float64
		for n := range uint64(each << inputs) {
			counts[bits.OnesCount64(mustDraw(t, s, n)[0])]++
		}
		for ones, count := range counts {
			if ones == 1<<inputs && count > 0 || ones < 1<<inputs && math.Abs(count-each) > 5*math.Sqrt(each) {
				t.Errorf("uniform %v: %v draws have %d ones", uniform, count, ones)
			}
		}
	}
}

// Each output is 1 half the time, so independent draws agree on it half the time.
func TestDrawsAreIndependent(t *testing.T) {
	const draws = 20000
	p := fanIn("relu", 7, 40, 40, 1)
	s, nextSeed := mustSampler(t, p, 1), mustSampler(t, p, 2)
	var tables, others []uint64
	for n := range uint64(draws + 16) {
		tables, others = append(tables, mustDraw(t, s, n)[1]), append(others, mustDraw(t, nextSeed, n)[1])
	}
	for name, other := range map[string][]uint64{
		"next draw": tables[1:], "2 draws on": tables[2:], "16 draws on": tables[16:], "next seed": others, "next seed and draw": others[1:],
	} {
		for _, bit := range []int{0, 21, 63} {
			differ := 0.0
			for n := range draws {
				differ += float64((tables[n] ^ other[n]) >> bit & 1)
			}
			if math.Abs(2*differ-draws) > 5*math.Sqrt(draws) {
				t.Errorf("%s: bit %d differs in %v of %d", name, bit, differ, draws)
			}
		}
	}
}

// The digests must never change: they are the same on every machine, with and
// without SIMD, and saved runs depend on them.
func TestGoldenDraws(t *testing.T) {
	for i, c := range []struct {
		prior Prior
		want  string
	}{
		{fanIn("relu", 7, 40, 40, 1), "24a61e4f428f5db8"},
		{fanIn("relu", 9, 70, 50, 1).with(func(p *Prior) { p.Uniform, p.Inputs.PlusMinus = true, true }), "0f98a0316e025adc"},
		{fanIn("relu", 5, 11, 12, 13, 1), "19d4350a70e436e9"},
		// These two are chaotic, so a difference in any last bit would show.
		{fanIn("tanh", deep(5, 20, 32)...).with(func(p *Prior) { p.SigmaW = 8 }), "56cd7c0644eb8dcf"},
		{fanIn("erf", deep(5, 20, 32)...).with(func(p *Prior) { p.SigmaW = 8 }), "622c557ca7bd67c1"},
		{fanIn("relu", deep(5, 6, 32)...).with(func(p *Prior) { p.SigmaW = 1e6 }), "83120098f9671c89"},
		{fanIn("leaky", 8, 40, 40, 1), "1212e7821867d283"},
		{fanIn("linear", 7, 40, 40, 1), "585d8ae1772542a8"},
		{fanIn("sin", deep(5, 20, 32)...).with(func(p *Prior) { p.SigmaW = 8 }), "dfed4c6e8596cabe"},
	} {
		s, digest := mustSampler(t, c.prior, 1), uint64(0)
		first := mustDraw(t, s, 0)
		for n := range uint64(200) {
			for _, word := range mustDraw(t, s, n<<33|n) {
				digest = bits.RotateLeft64(digest^word, 23) * 0x9e3779b97f4a7c15
			}
		}
		if got := fmt.Sprintf("%016x", digest); got != c.want {
			t.Errorf("case %d: digest %s, want %s", i, got, c.want)
		}
		if !slices.Equal(first, mustDraw(t, s, 0)) {
			t.Errorf("case %d: a draw depends on those before it", i)
		}
	}
}

func TestBadPriors(t *testing.T) {
	sigmas := func(w, b float64) Prior {
		return fanIn("tanh", deep(7, 8, 32)...).with(func(p *Prior) { p.SigmaW, p.SigmaB = w, b })
	}
	for want, p := range map[string]Prior{
		"weights and offsets":  fanIn("relu", deep(7, 1024, 10)...),
		"too small to compute": sigmas(1e-30, 0),
		"nearer 1":             fanIn("sin", 3, 4, 1).with(func(p *Prior) { p.SigmaW, p.WeightFanIn = 1e7, false }),
		"too large":            sigmas(1e30, 1).with(func(p *Prior) { p.Activation = "relu" }),
	} {
		if _, err := Compile(p.Spec()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
		if cost := Cost(p.Spec()).Seconds; !(cost > 0) {
			t.Errorf("%s: the cost is %v", want, cost)
		}
	}
}

// A sumsNet never draws a weight, so hold it to a network that does.
func TestDrawnSumsMatchDrawnWeights(t *testing.T) {
	p := fanIn("relu", 2, 3, 3, 1).with(func(p *Prior) { p.SigmaW = 2 })
	var counts [2][16]float64
	for i, inputs := range [][]float32{nil, p.Inputs.Cube()} {
		label, err := OnInputs(p.Spec(), inputs)
		for number := uint64(0); number < 40000 && err == nil; number++ {
			var words [2]uint64
			err = label(1, number, words[:])
			counts[i][words[0]]++
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	for function, a := range counts[0] {
		if b := counts[1][function]; math.Abs(a-b) > 5*math.Sqrt(a+b) {
			t.Errorf("function %04b: drawn %v and %v times", function, a, b)
		}
	}
}
