package agreement

import (
	"math"
	"reflect"
	"testing"

	"simbias/assets"
	"simbias/core/experiment/experimenttest"
	"simbias/core/gp"
)

func execute(t *testing.T, query string, workers int) (got result) {
	experimenttest.Run(t, Spec, query, experimenttest.Env(assets.FS), workers, &got).View()
	return got
}

func TestWideNetworksAgreeAndNarrowOnesDoNot(t *testing.T) {
	for _, query := range []string{"n=2", "data=mnist&m=4&sigma-b=0.2"} {
		got := execute(t, query+"&width=2,128&draws=20000&method=exact", 2).Widths
		if narrow, wide := *got[0].Gap, *got[1].Gap; wide > 0.15 || narrow < 2*wide {
			t.Errorf("%s: the gap is %v at width 2 and %v at width 128", query, narrow, wide)
		}
	}
}

func TestWorkersDoNotChangeTheResult(t *testing.T) {
	const query = "data=fashion&m=6&width=8&draws=20000"
	if one, three := execute(t, query, 1), execute(t, query, 3); !reflect.DeepEqual(one, three) || len(one.Widths[0].Points) < 10 {
		t.Errorf("one worker gave %+v, three %+v", one, three)
	}
}

// An imageNet never draws a weight, so hold it to the sampler, which does.
func TestImageNetMatchesExplicitWeights(t *testing.T) {
	const draws = 40000
	var counts [2][16]float64
	for i, cube := range []bool{true, false} {
		in := drawInput{model: model{gp.FC("relu", 2, 2, 0.5, 2), cube, gp.CubeInputs(2, false), 1}, width: 3}
		draw, err := in.drawer()
		for number := uint64(0); number < draws && err == nil; number++ {
			var l labelling
			err = draw(number, l[:])
			counts[i][l[0]]++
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
