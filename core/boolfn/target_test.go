package boolfn

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"simbias/core/complexity/lz76"
	"simbias/core/invalid"
)

func ExampleParseTarget() {
	f, _ := ParseTarget("x1 & !x2 | x3", 3)
	fmt.Println(f)
	_, err := ParseTarget("x1 & | x2", 3)
	fmt.Println(err)
	// Output:
	// 01001111
	// target: at position 6 of "x1 & | x2": expected a variable x1 to x3, 0, 1, "not" or "(", found "|"
}

func TestTargets(t *testing.T) {
	for want, texts := range map[string][]string{
		"00010001": {"x1&x2", "x1 && x2", "X1 AND X2", "x1*x2", "x1 ∧ x2", "not (not x1 or not x2)", "x1and x2", " 0001\n0001 "},
		"01110111": {"x1|x2", "x1 || x2", "x1 Or x2", "x1+x2", "x1∨x2"},
		"01101001": {"x1^x2^x3", "x1 <-> x2 <-> x3", "x1 xor x2 ⊕ x3", "Parity"},
		"10101010": {"!x1", "~x1", "NOT x1", "¬x1", "!!!x1", "x1 ^ 1"},
		"01010111": {"x1 | x2 & x3"},
		"01010110": {"x1 ^ x2 & x3"},
		"01111101": {"x1 | x2 ^ x3"},
		"00000111": {"(x1 | x2) & x3"},
		"10111011": {"x1 -> x2", "x1->x2", "x1 => x2", "x1 → x2", "x1 implies x2"},
		"10011001": {"x1 <-> x2", "x1<->x2", "x1 <=> x2", "x1 ↔ x2", "x1 IFF x2"},
		"11101111": {"x1 -> x2 -> x3", "x1 -> (x2 -> x3)", "x1 & x2 -> x3", "1 -> x1 -> x2 -> x3"},
		"10001111": {"x1 | x2 -> x3"},
		"01001011": {"x1 -> x2 <-> x3", "x3 <-> x1 -> x2"},
		"01001111": {"(x1 -> x2) -> x3"},
		"00010111": {"majority"},
		"00001111": {"half", "x3"},
		"00000000": {"0", "false", "zeros", "constant", "x1 & 0", "0 | 0", "1 and 0", "0 or 0"},
		"11111111": {"1", "TRUE", "ones", "!0", "1 xor 0", "0->1", "0<->0"},
	} {
		for _, text := range texts {
			if got, err := ParseTarget(text, 3); err != nil || got.String() != want {
				t.Errorf("%q gives %s, %v; want %s", text, got, err, want)
			}
		}
	}
}

func TestVariablesAreBitsOfTheInput(t *testing.T) {
	for j := range MaxInputs {
		got, err := ParseTarget(fmt.Sprint("x", j+1), MaxInputs)
		if want := FromFunc(1<<MaxInputs, func(i int) bool { return i>>j&1 == 1 }); err != nil || !got.Equal(want) {
			t.Errorf("x%d is wrong (%v)", j+1, err)
		}
	}
}

func TestSizeWhenNoneIsAskedFor(t *testing.T) {
	for text, want := range map[string][2]int{"0": {1, 0}, "010": {3, 0}, "0110": {4, 2}, "x2": {128, 7}, "x9 | x1": {512, 9}, "parity": {128, 7}} {
		if got, err := ParseTarget(text, 0); err != nil || got.Len() != want[0] || got.Inputs() != want[1] {
			t.Errorf("%q has %d bits and %d inputs (%v), want %v", text, got.Len(), got.Inputs(), err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		text   string
		inputs int
		want   string
	}{
		{"", 7, "empty"},
		{"0101", 7, "has 4 bits; a function of 7 inputs needs exactly 128"},
		{"01 021", 0, `position 5 of "01 021": expected 0 or 1, found "2"`},
		{"x1 &", 7, "position 5"},
		{"¬x1 ∧ (x2", 7, `position 10 of "¬x1 ∧ (x2": expected an operator (and, or, xor, ->, <->) or ")", found the end`},
		{"x1 x2", 7, "position 4"},
		{"x1)", 7, "or the end"},
		{"x8", 7, "a variable x1 to x7"},
		{"x0", 7, "a variable x1 to x7"},
		{"x13", 0, "a variable x1 to x12"},
		{"x99999999999999999999", 0, "a variable x1 to x12"},
		{"pairty", 7, "parity, majority"},
		{"\xff", 7, "position 1"},
		{"lz84", 5, "7 inputs"},
		{"lz:900", 7, "out of reach"},
		{"lz:nan", 7, "use a number"},
		{"random:-1", 7, "whole number"},
		{strings.Repeat("(", MaxNesting+1) + "x1", 7, "200 parentheses"},
		{strings.Repeat("0", MaxBits+1), 0, "limit is 65536"},
		{strings.Repeat("!", MaxLength) + "x1", 0, "limit of 131072"},
	} {
		_, err := ParseTarget(c.text, c.inputs)
		if bad, ok := errors.AsType[*invalid.Error](err); !ok || bad.Key != "target" || !strings.Contains(bad.Reason, c.want) {
			t.Errorf("%.20q: got %v, want %q", c.text, err, c.want)
		}
	}
	if _, err := ParseTarget(strings.Repeat("(", MaxNesting)+"x1"+strings.Repeat(")", MaxNesting), 7); err != nil {
		t.Error(err)
	}
}

func TestNamesOfAGivenComplexity(t *testing.T) {
	if f, _ := ParseTarget("lz84", 7); lz76.Complexity(f.Words(), f.Len()) != 84 {
		t.Error("lz84 does not have complexity 84")
	}
	for inputs, goals := range map[int][]float64{5: {5, 20, 40}, 7: {7, 17.5, 21, 30, 45, 60, 84, 100, 120, 140, 150}, 10: {50, 400, 1000}} {
		for _, goal := range goals {
			for seed := range 5 {
				f, err := ParseTarget(fmt.Sprintf("lz:%g:%d", goal, seed), inputs)
				if err != nil {
					t.Fatal(err)
				}
				if got := lz76.Complexity(f.Words(), f.Len()); math.Abs(got-goal) > float64(inputs)/2 {
					t.Errorf("lz:%g:%d with %d inputs has complexity %g", goal, seed, inputs, got)
				}
			}
		}
	}
}

// Links hold these names, so their meaning must never change.
func TestSeededNamesAreFrozen(t *testing.T) {
	for text, want := range map[string]string{
		"random":   "11111000011011000011110011100000",
		"random:7": "01011011011111111011001111011100",
		"lz:30:2":  "00000000010000001111111111110101",
	} {
		if got, _ := ParseTarget(text, 5); got.String() != want {
			t.Errorf("%s is %s, want %s", text, got, want)
		}
	}
}

func FuzzParseTarget(f *testing.F) {
	for _, text := range []string{"x1 & !(x2 ⊕ x3)", "01 10", "lz:20:3", "random:9", "((", "x1 and"} {
		f.Add(text, uint8(0))
		f.Add(text, uint8(3))
	}
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		inputs := int(size % 9)
		table, err := ParseTarget(text, inputs)
		if err != nil {
			if message := err.Error(); strings.Contains(message, "\n") || len(message) > 2000 {
				t.Fatalf("not a short line: %q", message)
			}
			return
		}
		if again, err := ParseTarget(table.String(), inputs); err != nil || !again.Equal(table) {
			t.Fatalf("%q gives %s, which reads back as %s (%v)", text, table, again, err)
		}
	})
}
