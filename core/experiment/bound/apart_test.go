package bound

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"testing"

	"simbias/assets"
	"simbias/core/dataset"
	"simbias/core/experiment/experimenttest"
	"simbias/core/gp"
	"simbias/core/model"
	"simbias/core/settings"
	"simbias/internal/job"
	"simbias/internal/protocol"
)

func TestAPointThatMakesItsOwnKernelEqualsOneThatIsSentIt(t *testing.T) {
	env := withFile("u,v,label\n1,0,a\n1,0,a\n0,1,b\n3,1,a\n0,1,b\n2,4,b\n3,3,b\n5,1,a\n")
	env.Slowdown = 4
	for _, query := range []string{"data=mnist,fashion&m=4,300&test=250", "m=40&test=30&method=laplace", "m=30&test=9&method=variational&likelihood=probit", "data=file&data-path=a.csv&m=6&subset=first"} {
		want := experimenttest.Run(t, Spec, query, env, 2, nil).Result().(result).Points
		values, _ := Spec.Resolve(must(settings.ParseQuery(query)))
		r := must(newRun(values, env))
		r.(*run).mostShared = 5
		if err := experimenttest.Enter(t.Context(), 2, r.Execute); err != nil {
			t.Fatal(err)
		}
		for i, got := range r.Result().(result).Points {
			if *got.LogPU != *want[i].LogPU || math.Abs(*got.GibbsError-*want[i].GibbsError)+math.Abs(*got.GPError-*want[i].GPError) > 1e-12 {
				t.Errorf("%s: got %v and %v, want %v and %v", query, *got.LogPU, *got.GibbsError, *want[i].LogPU, *want[i].GibbsError)
			}
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestTilesMakeTheWholeKernel(t *testing.T) {
	const m = 2*tileColumns + 70
	data := must(dataset.Load(nil, nil, dataset.Request{Name: dataset.Boolean, Truth: strings.Repeat("01", 2048), Train: m, Test: 40, Random: true}))
	kernel := gp.Kernel(model.Design{Inputs: model.Domain{Shape: model.Flat(12)}, Hidden: []int{9}, Activation: "relu", SigmaW: 1, SigmaB: 1}.Spec())
	g := newGram(kernel, data.Train, data.Test)
	err := experimenttest.Enter(t.Context(), 2, func(c *job.Context) error {
		return cmp.Or(g.grow(c, 333, 0, func(int) {}), g.grow(c, m, 0, func(int) {}))
	})
	if err != nil || !slices.Equal(g.matrix.Data, must(kernel.Gram(data.Train.X)).Data) ||
		!slices.Equal(g.cross, must(kernel.Block(data.Test.X, data.Train.X))) || !slices.Equal(g.variances, must(kernel.Variances(data.Test.X))) {
		t.Errorf("the kernels differ (%v)", err)
	}
}

func TestTable1FitsThePage(t *testing.T) {
	for query, atOnce := range map[string]int{"": 2, "&data=mnist,fashion,cifar10&data-path=a": 2, "-cnn&data=mnist,fashion,cifar10&data-path=a": 0} {
		values, _ := Spec.Resolve(must(settings.ParseQuery("preset=table1" + query)))
		started, err := newRun(values, protocol.Env())
		if err != nil {
			t.Fatalf("%s: %v", query, err)
		}
		r := started.(*run)
		if got := min(r.apartAtOnce(), len(r.apartPoints())); got != atOnce {
			t.Errorf("%s: %d points at once", query, got)
		}
		f := r.paperFigure(slicing{})
		if f.X.Names[1] != "Fashion-MNIST" || len(f.Series[0].Points) != 0 || len(f.Series[1].Points) != len(r.sources) || r.paperTable().Rows[0][2] != unknown {
			t.Errorf("%s: before any work the figure is %+v", query, f)
		}
	}
}

func TestTable1MeetsThePaper(t *testing.T) {
	skipUnlessSlow(t)
	env := experimenttest.Env(assets.FS)
	env.Slowdown, env.Memory = 4, protocol.Env().Memory
	var out output
	experimenttest.Run(t, Spec, "preset=table1", env, 2, &out)
	for i, want := range []float64{-1828.6, -2054.6} {
		if got := *out.Points[i].LogPU; math.Abs(got-want) > 0.5 {
			t.Errorf("ln P(U) is %.2f, and the paper's %.1f", got, want)
		}
	}
}
