package csr

import (
	"errors"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"

	"simbias/assets"
	"simbias/core/experiment/experimenttest"
	"simbias/core/invalid"
)

func csr(t *testing.T, query string, workers int) result {
	t.Helper()
	var res result
	if view := experimenttest.Run(t, Spec, query, experimenttest.Env(assets.FS), workers, &res).View(); view.Progress < 0.999 {
		t.Errorf("%s ends with progress %v", query, view.Progress)
	}
	return res
}

// The radius is small because at 0.03 the ratio saturates at 1, which bends the line.
func TestSimpleLabellingsAreProbable(t *testing.T) {
	res := csr(t, "m=40&nets=24&radius=0.005", 2)
	if len(res.Points) != 24 || *res.R > -0.7 || *res.REntropy > -0.7 {
		t.Errorf("%d points, r = %v with CSR and %v with entropy", len(res.Points), *res.R, *res.REntropy)
	}
}

func TestWorkersChangeNothing(t *testing.T) {
	const query = "data=fashion&m=35&nets=4&width=3"
	if one, three := csr(t, query, 1), csr(t, query, 3); !reflect.DeepEqual(one, three) {
		t.Errorf("one worker gives %+v, and three %+v", one, three)
	}
}

func TestKnownProbabilities(t *testing.T) {
	// One label, or labels that the bias alone decides, are a coin flip. Without any variance they are all 0.
	for query, want := range map[string]float64{"m=1": -math.Ln2, "m=5&sigma-w=0": -math.Ln2, "m=5&sigma-w=0&sigma-b=0": 0} {
		res := csr(t, "nets=3&"+query, 2)
		for _, p := range res.Points {
			if math.Abs(p.LogP-want) > 1e-6 || p.Entropy != 0 || strings.Contains(query, "sigma-w=0") && p.CSR != 0 {
				t.Errorf("%s: %+v, want ln P = %v", query, p, want)
			}
		}
		if len(res.Points) != 3 || res.R != nil {
			t.Errorf("%s: %+v", query, res)
		}
	}
}

func TestCIFAR(t *testing.T) {
	const path = "../../../../shared/data/cifar-10-sample-binary.tar.gz"
	if _, err := os.Stat(path); err != nil {
		t.Skip("the CIFAR-10 sample in ../shared/data is absent")
	}
	res := csr(t, "data=cifar10&m=10&nets=2&data-path="+path, 2)
	if len(res.Points) != 2 || res.Points[0].LogP >= 0 {
		t.Errorf("%+v", res)
	}
}

func TestBadSettingsNameTheirKey(t *testing.T) {
	env := experimenttest.Env(assets.FS)
	env.Memory = 500 << 20
	for query, key := range map[string]string{"data=cifar10": "data-path", "m=10000": "m", "width=0": "width"} {
		_, err := experimenttest.New(Spec, query, env)
		if bad, ok := errors.AsType[*invalid.Error](err); !ok || bad.Key != key {
			t.Errorf("%s: got %v, want an error of %s", query, err, key)
		}
	}
}
