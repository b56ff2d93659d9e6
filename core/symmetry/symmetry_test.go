package symmetry

import (
	"encoding/json"
	"math/bits"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"simbias/core/boolfn"
	"simbias/core/model"
	"simbias/core/sampler"
)

// moved is the plain twin of the moves: input i of the result is input to[i] of f.
func moved(f boolfn.Table, to []int, negated bool) boolfn.Table {
	return boolfn.FromFunc(f.Len(), func(x int) bool { return f.At(image(x, to)) != negated })
}

func image(x int, to []int) (y int) {
	for i, j := range to {
		y |= x >> i & 1 << j
	}
	return y
}

// orbits returns the function that is 1 on the inputs that the reorderings reach from the seeds.
func orbits(seeds []int, reorderings ...[]int) boolfn.Table {
	ones := make([]bool, 1<<len(reorderings[0]))
	for queue := slices.Clone(seeds); len(queue) > 0; queue = queue[1:] {
		if x := queue[0]; !ones[x] {
			ones[x] = true
			for _, to := range reorderings {
				queue = append(queue, image(x, to))
			}
		}
	}
	return boolfn.FromFunc(len(ones), func(x int) bool { return ones[x] })
}

// naiveSize lists a class by swapping neighbours until nothing new comes.
func naiveSize(g Group, f boolfn.Table) uint64 {
	seen := map[string]bool{f.String(): true}
	for queue := []boolfn.Table{f}; len(queue) > 0; queue = queue[1:] {
		for i := range g.Inputs {
			to := []int{0, 1, 2, 3, 4, 5, 6, 7}[:g.Inputs]
			if i > 0 {
				to[i-1], to[i] = i, i-1
			}
			if next := moved(queue[0], to, i == 0 && g.Negation); !seen[next.String()] {
				seen[next.String()], queue = true, append(queue, next)
			}
		}
	}
	return uint64(len(seen))
}

func TestAllSmallFunctionsFallIntoTheKnownClasses(t *testing.T) {
	for negation, counts := range map[bool][]int{true: {2, 6, 40, 1992}, false: {4, 12, 80, 3984}} {
		for i, want := range counts {
			g := Group{i + 1, negation}
			members, sizes := map[string]uint64{}, map[string]uint64{}
			for word := range uint64(1) << (1 << g.Inputs) {
				class := g.ClassOf(boolfn.FromWords([]uint64{word}, 1<<g.Inputs))
				members[class.Representative.String()]++
				sizes[class.Representative.String()] = class.Size
			}
			if len(members) != want {
				t.Errorf("%+v: %d classes, want %d", g, len(members), want)
			}
			for class, size := range sizes {
				if members[class] != size {
					t.Fatalf("%+v: %s has %d members and size %d", g, class, members[class], size)
				}
			}
		}
	}
}

func TestSizesMatchTheReference(t *testing.T) {
	var cases []struct {
		Function string
		Size     uint64
	}
	text, err := os.ReadFile("testdata/classes.json")
	if err == nil {
		err = json.Unmarshal(text, &cases)
	}
	if err != nil || len(cases) == 0 {
		t.Fatal(err)
	}
	for _, c := range cases {
		f, _ := boolfn.ParseTarget(c.Function, 0)
		if got := (Group{f.Inputs(), true}).ClassOf(f).Size; got != c.Size {
			t.Errorf("%s: size %d, want %d", c.Function, got, c.Size)
		}
	}
}

func TestEveryMemberHasOneRepresentative(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 1200 {
		g := Group{1 + trial%boolfn.MaxInputs, random.IntN(2) == 0}
		// Functions that some reordering fixes, from sparse to dense, have the ties that need a search.
		seeds := make([]int, 1+random.IntN(1<<random.IntN(g.Inputs)))
		for i := range seeds {
			seeds[i] = random.IntN(1 << g.Inputs)
		}
		fixed := []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}[:g.Inputs]
		if random.IntN(4) > 0 {
			fixed = random.Perm(g.Inputs)
		}
		f := moved(orbits(seeds, fixed), random.Perm(g.Inputs), random.IntN(2) == 0)
		class := g.ClassOf(f)
		others := append(g.Examples(f, 3), class.Representative, moved(f, random.Perm(g.Inputs), g.Negation))
		for _, member := range others {
			if got := g.ClassOf(member); !got.Representative.Equal(class.Representative) || got.Size != class.Size {
				t.Fatalf("%+v: %s has %v, but its member %s has %v", g, f, class, member, got)
			}
		}
		if g.Inputs <= 6 && class.Size != naiveSize(g, f) {
			t.Fatalf("%+v: %s has size %d, want %d", g, f, class.Size, naiveSize(g, f))
		}
	}
}

type regular struct {
	name     string
	function boolfn.Table
	fixing   uint64
}

// regularFunctions look the same from every input, or even from every five, and have no twins or many.
func regularFunctions() []regular {
	cycle := []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 0, 11}
	mathieu := [][]int{cycle, {0, 1, 6, 9, 5, 3, 10, 2, 8, 4, 7, 11}, {11, 10, 5, 7, 8, 2, 9, 3, 4, 6, 1, 0}}
	var steiner boolfn.Table
	for last := 5; last < 12 && steiner.Ones() != 132; last++ {
		steiner = orbits([]int{0b11111 | 1<<last}, mathieu...)
	}
	return []regular{
		{"Steiner system S(5,6,12)", steiner, 95040},
		{"Fano plane", orbits([]int{0b1011}, []int{1, 2, 3, 4, 5, 6, 0}), 168},
		{"ring", orbits([]int{0b11}, []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 0}), 24},
		{"inner product", boolfn.FromFunc(4096, func(x int) bool { return bits.OnesCount(uint(x&(x>>6)))%2 == 1 }), 64 * 720},
		{"parity", boolfn.FromFunc(4096, func(x int) bool { return bits.OnesCount(uint(x))%2 == 1 }), 479001600},
	}
}

func TestTheMostRegularFunctionsHaveTheirKnownGroups(t *testing.T) {
	for _, c := range regularFunctions() {
		g := Group{Inputs: c.function.Inputs()}
		want := g.ClassOf(c.function).Representative
		for _, member := range g.Examples(c.function, 3) {
			if class := g.ClassOf(member); class.Size != g.Order()/c.fixing || !class.Representative.Equal(want) {
				t.Errorf("%s: %d moves fix it, want %d", c.name, g.Order()/class.Size, c.fixing)
			}
		}
	}
}

func BenchmarkRegular(b *testing.B) {
	for _, c := range regularFunctions() {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				Group{Inputs: c.function.Inputs()}.ClassOf(c.function)
			}
		})
	}
}

func BenchmarkDrawn(b *testing.B) {
	design := model.Design{Inputs: model.Domain{Shape: model.Flat(7)}, Hidden: []int{40, 40}, Activation: "relu", SigmaW: 1, SigmaB: 1, WeightFanIn: true, BiasFanIn: true}
	network, err := sampler.Compile(design.Spec())
	drawn := make([][2]uint64, 20_000)
	for i := 0; i < len(drawn) && err == nil; i++ {
		err = network.Sample(1, uint64(i), drawn[i][:])
	}
	if err != nil {
		b.Fatal(err)
	}
	search, words := Group{7, true}.NewSearch(), make([]uint64, 2)
	for i := 0; b.Loop(); i++ {
		copy(words, drawn[i%len(drawn)][:])
		search.Represent(words)
	}
}
