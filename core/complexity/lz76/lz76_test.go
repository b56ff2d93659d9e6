package lz76

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// naiveEnds follows the definition.
func naiveEnds(s string) (ends []int) {
	for start := 0; start < len(s); {
		end := start + 1
		for end < len(s) && strings.Contains(s[:end-1], s[start:end]) {
			end++
		}
		ends, start = append(ends, end), end
	}
	return ends
}

func check(t *testing.T, words []uint64, n int) {
	t.Helper()
	text := make([]byte, n)
	for i := range text {
		text[i] = '0' + byte(words[i/64]>>(i%64)&1)
	}
	s := string(text)
	slices.Reverse(text)
	ends := naiveEnds(s)
	both := len(ends) + len(naiveEnds(string(text)))
	if !strings.Contains(s, "0") || !strings.Contains(s, "1") {
		both = 2
	}
	if !slices.Equal(Ends(words, n), ends) || BothWays(words, n) != both {
		t.Fatalf("%s: ends %v, both ways %d; want %v and %d", s, Ends(words, n), BothWays(words, n), ends, both)
	}
}

func TestEveryShortString(t *testing.T) {
	for n := 1; n <= 16; n++ {
		for s := range uint64(1) << n {
			check(t, []uint64{s}, n)
		}
	}
}

// randomString mixes noise with copies of earlier bits, so that phrases of all lengths occur.
func randomString(r *rand.Rand, n int) []uint64 {
	words := make([]uint64, (n+63)/64)
	noise, distance := 1<<r.IntN(10), 1
	for i := range n {
		if r.IntN(2*noise) == 0 {
			distance = 1 + r.IntN(i+1)
		}
		bit := r.Uint64() & 1
		if i >= distance && r.IntN(noise) != 0 {
			bit = words[(i-distance)/64] >> ((i - distance) % 64) & 1
		}
		words[i/64] |= bit << (i % 64)
	}
	return words
}

func TestLongStrings(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for n, times := range map[int]int{32: 500, 63: 500, 64: 500, 65: 500, 127: 500, 128: 10000, 129: 500, 256: 300, 1000: 50, 4096: 10} {
		for range times {
			check(t, randomString(r, n), n)
		}
	}
}

func BenchmarkBothWays(b *testing.B) {
	for _, n := range []int{128, 256, 1024, 4096} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			r := rand.New(rand.NewPCG(1, 2))
			var samples [256][]uint64
			for i := range samples {
				samples[i] = randomString(r, n)
			}
			for i := 0; b.Loop(); i++ {
				BothWays(samples[i%len(samples)], n)
			}
		})
	}
}
