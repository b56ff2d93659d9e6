package csr

import (
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/interp"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"simbias/assets"
	"simbias/core/complexity"
	"simbias/core/dataset"
	"simbias/core/experiment/experimenttest"
	"simbias/core/invalid"
)

const cifarSample = "../../../../shared/data/cifar-10-sample-binary.tar.gz"

func csr(t *testing.T, query string, workers int) result {
	t.Helper()
	var res result
	if view := experimenttest.Run(t, Spec, query, experimenttest.Env(assets.FS), workers, &res).View(); view.Progress < 0.999 {
		t.Errorf("%s ends with progress %v", query, view.Progress)
	}
	return res
}

// Without whitening, the ratio piles up at 1 unless the radius is small.
func TestSimpleLabellingsAreProbable(t *testing.T) {
	res := csr(t, "m=40&nets=24&radius=0.005", 2)
	if len(res.Points) != 24 || *res.R > -0.7 || *res.REntropy > -0.7 {
		t.Errorf("%d points, r = %v with CSR and %v with entropy", len(res.Points), *res.R, *res.REntropy)
	}
}

func TestWhiteningIsUVTranspose(t *testing.T) {
	shape := dataset.Shape{Height: 3, Width: 2, Channels: 2}
	for _, m := range []int{1, 7, 12, 30} {
		random, images, x := rand.New(rand.NewPCG(1, 2)), make([]float32, 12*m), mat.NewDense(m, 12, nil)
		for i := range images {
			if images[i] = random.Float32(); i%12 == 5 { // a pixel that is always 0
				images[i] = 0
			} else if i/12 == 3 { // and an image that is repeated
				images[i] = images[i-12]
			}
			x.Set(i/12, i%12, float64(images[i]))
		}
		var svd mat.SVD
		var u, v, want mat.Dense
		svd.Factorize(x, mat.SVDThin)
		svd.UTo(&u)
		svd.VTo(&v)
		rank := svd.Rank(1e-10)
		want.Mul(u.Slice(0, m, 0, rank), v.Slice(0, 12, 0, rank).T())
		got, err := whiten(images, shape)
		for c := range 2 {
			channel := mat.Col(nil, c, mat.NewDense(6*m, 2, want.RawMatrix().Data))
			mean, deviation := stat.PopMeanStdDev(channel, nil)
			for i, y := range channel {
				if y = (y - mean) / deviation; err != nil || math.Abs(float64(got[2*i+c])-y) > 1e-5 {
					t.Fatalf("%d images, value %d: %g, want %g (%v)", m, 2*i+c, got[2*i+c], y, err)
				}
			}
		}
	}
}

func TestTheAuthorsStepsGiveTheirLine(t *testing.T) {
	res := csr(t, "preset=whitened&m=40&nets=30", 2)
	if *res.R > -0.85 || slices.ContainsFunc(res.Points, func(p point) bool { return p.CSR == 1 }) {
		t.Errorf("r = %v: %+v", *res.R, res.Points)
	}
}

// The reference has ln P = -4.7, -321, -633 and -700 with 0, 93, 308 and 445 of 1,000 labels in the minority.
func TestThePapersFigureOnCIFAR(t *testing.T) {
	if _, err := os.Stat(cifarSample); err != nil || os.Getenv("SIMBIAS_SLOW") == "" {
		t.Skip("slow, and needs ../shared/data: set SIMBIAS_SLOW=1")
	}
	var reference interp.PiecewiseLinear
	entropy := complexity.BinaryEntropy
	_ = reference.Fit([]float64{0, entropy(0.093), entropy(0.308), entropy(0.445)}, []float64{-4.7, -321, -633, -700}) // they rise
	res, atOne := csr(t, "preset=paper&nets=40&data=cifar10&data-path="+cifarSample, 2), 0
	for _, p := range res.Points {
		if want := reference.Predict(p.Entropy); math.Abs(p.LogP-want) > 1+0.1*math.Abs(want) && (p.Entropy == 0 || p.Entropy > 0.2) {
			t.Errorf("%+v, want about %.0f", p, want)
		}
		if p.CSR >= 0.95 {
			atOne++
		}
	}
	if *res.R > -0.85 || atOne > 4 {
		t.Errorf("r = %v, and %d networks are at 1", *res.R, atOne)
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
	if _, err := os.Stat(cifarSample); err != nil {
		t.Skip("the CIFAR-10 sample in ../shared/data is absent")
	}
	res := csr(t, "data=cifar10&m=10&nets=2&data-path="+cifarSample, 2)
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
