package gp

import (
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"simbias/assets"
	"simbias/core/dataset"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
)

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s = %.12g, want %.12g within %.3g", what, got, want, within)
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func bits(text string) (table []bool) {
	for _, c := range text {
		table = append(table, c == '1')
	}
	return table
}

func randomInputs(n int, seed uint64) []float32 {
	r, x := rand.New(rand.NewPCG(seed, 0)), make([]float32, n)
	for i := range x {
		x[i] = r.Float32()
	}
	return x
}

// problem is n points in 6 dimensions whose labels follow a noisy rule.
func problem(n int) (x []float32, labels []bool) {
	x = randomInputs(6*n, 3)
	for i := range n {
		labels = append(labels, x[6*i] > x[6*i+1] != (i%9 == 0))
	}
	return x, labels
}

func TestReferenceFunctions(t *testing.T) {
	var cases []struct {
		Flags struct{ Target string }
		EP    float64 `json:"log_p_ep"`
		Exact float64 `json:"log_p_exact"`
		Error float64 `json:"exact_standard_error"`
	}
	if err := json.Unmarshal(must(os.ReadFile("testdata/functions.json")), &cases); err != nil {
		t.Fatal(err)
	}
	cube := must(NewCube(FC("relu", 2, 1, 1, 7)))
	for _, c := range cases {
		results := map[Method]Result{}
		for _, method := range Methods {
			r := must(cube.LogP(bits(c.Flags.Target), nil, Options{Method: method, Seed: 1}))
			results[method] = r
			t.Logf("%s: %.4f ± %.4f after %d factorisations", method, r.LogP, r.StandardError, r.Iterations)
		}
		near(t, "EP", results[EP].LogP, c.EP, 0.005)
		exact := results[Exact]
		near(t, "exact", exact.LogP, c.Exact, 4*math.Hypot(c.Error, exact.StandardError))
		if results[Variational].LogP > exact.LogP+3*exact.StandardError {
			t.Errorf("the lower bound %v is above the exact %v", results[Variational].LogP, exact.LogP)
		}
	}
}

func TestClosedForms(t *testing.T) {
	near(t, "ln Φ(-9)", logPhi(-9), -43.628149113332114, 1e-12)
	near(t, "ln Φ(-40)", logPhi(-40), -804.6084420137538, 1e-10)
	diagonal := Matrix{3, []float64{1, 0, 50, 0, 0, 0.01}}
	for _, method := range []Method{EP, Exact} {
		for _, likelihood := range []Likelihood{Step, Probit} {
			r := must(Fit(diagonal, bits("101"), Options{Method: method, Likelihood: likelihood}))
			near(t, "diagonal kernel", r.LogP, -3*math.Ln2, 1e-3)
		}
	}
	for _, c := range []float64{-0.99, -0.5, 0.3, 0.99} {
		r := must(Fit(Matrix{2, []float64{1, c, 1}}, bits("11"), Options{Method: Exact}))
		near(t, "two labels", r.LogP, math.Log(0.25+math.Asin(c)/(2*math.Pi)), 4*r.StandardError)
	}
	// One probit label on a unit variance: the mode solves f = φ(f)/Φ(f).
	const mode = 0.5060544689891807
	r := must(Fit(Matrix{1, []float64{1}}, bits("1"), Options{Method: Laplace, Likelihood: Probit}))
	near(t, "Laplace", r.LogP, logPhi(mode)-mode*mode/2-math.Log(1+2*mode*mode)/2, 1e-5)
}

func TestMethodsAgreeOnASoftLikelihood(t *testing.T) {
	x, labels := problem(30)
	k := must(FC("relu", 1, 1, 1, 6).Gram(x))
	exact := must(Fit(k, labels, Options{Method: Exact, Likelihood: Probit}))
	for _, method := range []Method{EP, Laplace, Variational} {
		r := must(Fit(k, labels, Options{Method: method, Likelihood: Probit}))
		near(t, string(method), r.LogP, exact.LogP, 0.02+4*exact.StandardError)
	}
}

// sequentialEP is algorithm 3.5 of Rasmussen and Williams with their equation 3.65.
func sequentialEP(k Matrix, labels []bool, noise float64) (logP float64, weights *mat.VecDense) {
	n := k.N
	prior := mat.NewSymDense(n, nil)
	for i := range n {
		for j := range n {
			prior.SetSym(i, j, k.At(i, j))
		}
	}
	sigma, tau, nu := mat.NewSymDense(n, nil), make([]float64, n), mat.NewVecDense(n, nil)
	sigma.CopySym(prior)
	for range 40 {
		logP = 0
		for i, label := range labels {
			y := map[bool]float64{true: 1, false: -1}[label]
			column := mat.NewVecDense(n, mat.Col(nil, i, sigma))
			v := 1 / (1/sigma.At(i, i) - tau[i])
			h := v * (mat.Dot(column, nu)/sigma.At(i, i) - nu.AtVec(i))
			z := y * h / math.Sqrt(noise+v)
			ratio := math.Exp(-z*z/2) / math.Sqrt(2*math.Pi) / phi(z)
			mean, variance := h+y*v*ratio/math.Sqrt(noise+v), v-v*v*ratio*(z+ratio)/(noise+v)
			change := max(1/variance-1/v, 1e-9) - tau[i]
			tau[i] += change
			nu.SetVec(i, mean*(tau[i]+1/v)-h/v)
			sigma.SymRankOne(sigma, -change/(1+change*sigma.At(i, i)), column)
			logP += math.Log(phi(z)) + math.Log(v+1/tau[i])/2 + math.Pow(h-nu.AtVec(i)/tau[i], 2)/(2*(v+1/tau[i]))
		}
	}
	for i := range n {
		prior.SetSym(i, i, prior.At(i, i)+1/tau[i])
		nu.SetVec(i, nu.AtVec(i)/tau[i])
	}
	var c mat.Cholesky
	weights = new(mat.VecDense)
	if !c.Factorize(prior) || c.SolveVecTo(weights, nu) != nil {
		panic("singular")
	}
	return logP - c.LogDet()/2 - mat.Dot(weights, nu)/2, weights
}

func TestParallelEPMatchesSequential(t *testing.T) {
	x, labels := problem(61)
	kernel := FC("relu", 2, 3, 1, 6)
	k, test := must(kernel.Gram(x)), randomInputs(6, 9)
	row := must(kernel.Block(test, x))
	for likelihood, noise := range map[Likelihood]float64{Step: 0, Probit: 1} {
		want, weights := sequentialEP(k, labels, noise)
		r := must(Fit(k, labels, Options{Likelihood: likelihood}))
		near(t, "ln P(U)", r.LogP, want, 2e-3)
		mean, variance := r.Posterior.Predict(row, must(kernel.Variances(test)))
		near(t, "mean", mean[0], mat.Dot(weights, mat.NewVecDense(k.N, row)), 0.02*math.Sqrt(variance[0]))
	}
}

// The chance of a wrong test label is a ratio of two marginal likelihoods.
func TestGibbsErrorIsAConditionalProbability(t *testing.T) {
	x, labels := problem(41)
	kernel := FC("erf", 1, 3, 1, 6)
	k, test := must(kernel.Gram(x)), x[6*40:]
	for _, likelihood := range []Likelihood{Step, Probit} {
		o := Options{Likelihood: likelihood}
		without, with := must(Fit(k.Head(40), labels[:40], o)), must(Fit(k, labels, o))
		_, gibbs := without.Posterior.Errors(must(kernel.Block(test, x)), must(kernel.Variances(test)), labels[40:])
		near(t, "Gibbs error", gibbs, 1-math.Exp(with.LogP-without.LogP), 0.01)
	}
}

func TestCholeskyMatchesGonum(t *testing.T) {
	for _, n := range []int{1, 2, 7, band + 1, stretch + 2*band + 3} {
		x, _ := problem(n)
		k := must(FC("relu", 1, 1, 1, 6).Gram(x))
		c, full := newCholesky(n, 3), mat.NewSymDense(n, nil)
		for i := range n {
			k.Row(i)[i]++
			for j, v := range k.Row(i) {
				full.SetSym(i, j, v)
			}
		}
		copy(c.Data, k.Data)
		var twin mat.Cholesky
		if !c.factor() || !twin.Factorize(full) || twin.InverseTo(full) != nil {
			t.Fatal("not positive definite")
		}
		near(t, "log determinant", 2*c.halfLogDet(), twin.LogDet(), 1e-9)
		for i, below := range c.inverseColumnSquares(0, c.N) {
			near(t, "inverse", below+math.Pow(c.At(i, i), -2), full.At(i, i), 1e-11)
		}
	}
}

func TestThreadsDoNotChangeTheResult(t *testing.T) {
	x, labels := problem(300)
	k := must(FC("relu", 1, 1, 1, 6).Gram(x))
	near(t, "ln P(U)", must(Fit(k, labels, Options{Threads: 4})).LogP, must(Fit(k, labels, Options{})).LogP, 0)
}

func TestDuplicatesAndContradictions(t *testing.T) {
	x := []float32{1, 2, 3, 1, 1, 2, 0, 0}
	for _, activation := range []string{"relu", "tanh", "erf"} {
		k := must(FC(activation, 3, 2, 0, 2).Gram(x))
		near(t, "with a duplicate and a zero", must(Fit(k, bits("1010"), Options{})).LogP, must(Fit(k.Head(2), bits("10"), Options{})).LogP, 0)
		for labels, want := range map[string]ImpossibleError{"1000": {I: 0, J: 2}, "1011": {I: 3, J: 3}} {
			_, err := Fit(k, bits(labels), Options{})
			if got, ok := errors.AsType[*ImpossibleError](err); !ok || *got != want {
				t.Errorf("%s %s: got %v", activation, labels, err)
			}
			must(Fit(k, bits(labels), Options{Likelihood: Probit}))
		}
	}
}

func TestExtremeSettings(t *testing.T) {
	logP := func(depth int, w, b float64, table string, o Options) (float64, error) {
		r, err := TableLogP(FC("relu", depth, w, b, 3), bits(table), nil, o)
		return r.LogP, err
	}
	near(t, "huge weights", must(logP(32, 1e6, 1e6, "00010111", Options{})), must(logP(32, 1e5, 1e5, "00010111", Options{})), 1e-3)
	near(t, "tiny weights", must(logP(32, 1e-6, 0, "00010111", Options{})), must(logP(32, 1, 0, "00010111", Options{})), 1e-3)
	near(t, "no weights", must(logP(2, 0, 1, "11111111", Options{})), -math.Ln2, 1e-3)
	near(t, "no parameters", must(logP(2, 0, 0, "00000000", Options{})), 0, 0)
	if _, err := logP(32, 0.1, 1, "00010111", Options{}); !errors.Is(err, ErrCollapsed) {
		t.Errorf("drowned inputs: got %v", err)
	}
	// A perceptron without bias outputs 0 everywhere with probability 2^-n, and never computes parity.
	near(t, "perceptron", must(logP(0, 1, 0, "00000000", Options{Method: Exact})), -3*math.Ln2, 0.03)
	for _, method := range Methods {
		if p, err := logP(0, 1, 1, "01101001", Options{Method: method}); err == nil || !strings.Contains(err.Error(), "singular") {
			t.Errorf("linear parity by %s: got %v, %v", method, p, err)
		}
	}
}

// EP must converge on the near-constant functions that make undamped parallel updates oscillate.
func TestEPConvergesAcrossTheCube(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, k := range []Kernel{FC("relu", 1, 1, 1, 7), FC("relu", 2, 10, 10, 7), FC("relu", 20, 1, 1, 7), FC("relu", 2, 0.1, 1, 7),
		FC("relu", 32, 2, 0, 7), FC("tanh", 2, 1, 1, 7), FC("erf", 8, 8, 1, 7), FC("relu", 2, 1, 1, 9), FC("relu", 2, 1, 1, 2)} {
		k.Inputs.PlusMinus = k.Layers[0].Bias == 0
		cube := must(NewCube(k))
		for _, ones := range []int{0, 1, 3, 100} {
			table := make([]bool, cube.Matrix.N)
			for range ones {
				table[r.IntN(len(table))] = true
			}
			for _, likelihood := range []Likelihood{Step, Probit} {
				result, err := cube.LogP(table, nil, Options{Likelihood: likelihood})
				if err != nil || result.LogP > 0 {
					t.Errorf("%+v, %d ones, %s: %v, %v", k, ones, likelihood, result.LogP, err)
				}
			}
		}
	}
}

// The figures are those of sweeps that ran until nothing moved.
func TestShortcutsLeaveManyLabelsWithinATenthOfAPercent(t *testing.T) {
	data := must(dataset.Load(assets.FS, nil, dataset.Request{Name: dataset.MNIST, Train: 2000, Test: 1000}))
	kernel, truths := FC("relu", 1, 1, 1, 784), func(s dataset.Set) (labels []bool) {
		for _, label := range s.Labels {
			labels = append(labels, label == 1)
		}
		return labels
	}
	var shares []float64
	k := must(kernel.Gram(data.Train.X))
	r := must(Fit(k, truths(data.Train), Options{Progress: func(share float64) { shares = append(shares, share) }}))
	_, gibbs := r.Posterior.Errors(must(kernel.Block(data.Test.X, data.Train.X)), must(kernel.Variances(data.Test.X)), truths(data.Test))
	near(t, "ln P(U)", r.LogP, -621.1096, 0.05)
	near(t, "the Gibbs error", gibbs, 0.168474, 1.7e-4)
	if quick := must(Fit(k, truths(data.Train), Options{OnlyLogP: true})); quick.LogP != r.LogP || quick.Iterations != 3 {
		t.Errorf("without a posterior: %+v", quick)
	}
	for i := 1; i < len(shares); i++ {
		if step := shares[i] - shares[i-1]; step < 0 || step > 0.12 {
			t.Fatalf("the progress goes from %g to %g", shares[i-1], shares[i])
		}
	}
}

// Equal labels on equally correlated inputs say nearly the same thing.
// EP's fixed point then reduces to one equation, since all the sites are alike.
func TestManySitesThatAgreeReachTheirFixedPoint(t *testing.T) {
	const n, rho = 600, 0.99
	k := NewMatrix(n)
	for i := range n {
		for j := range k.Row(i) {
			k.Row(i)[j] = rho
		}
		k.Row(i)[i] = 1
	}
	// A site of precision tau and shift nu on each; the others then see the shared part through n-1 of them.
	tau, nu, want := 1.0, 1.0, 0.0
	for range 200_000 {
		seen := tau / (1 + tau*(1-rho))
		shared := 1 / (1/rho + (n-1)*seen)
		v, h := shared+1-rho, shared*(n-1)*seen*nu/tau
		ratio, cut, variance := truncated(h / math.Sqrt(v))
		mean, next := nu/tau, ratio*cut/(variance*v)
		want = n*(logPhi(h/math.Sqrt(v))+math.Log1p(v*tau)/2+(h-mean)*(h-mean)/(2*(v+1/tau))-math.Log1p(tau*(1-rho))/2) -
			math.Log1p(n*rho*seen)/2 - n*mean*mean*seen/(2*(1+n*rho*seen))
		tau, nu = tau+0.001*(next-tau), nu+0.001*(next*(h+math.Sqrt(v)/cut)-nu)
	}
	near(t, "ln P", must(Fit(k, make([]bool, n), Options{})).LogP, want, 0.005)
}
