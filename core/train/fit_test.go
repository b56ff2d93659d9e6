package train

import (
	"math"
	"slices"
	"strings"
	"testing"

	"simbias/core/boolfn"
	"simbias/core/gp"
	"simbias/core/model"
)

func TestMNISTFitsAndGeneralizes(t *testing.T) {
	examples, test := mnist(t, 1000, 1000)
	plan := Plan{Net: Dense(784, []int{784}, "relu"), Optimizer: SGD, Rate: 0.1, Batch: 32, MaxEpochs: 60, Seed: 1}
	reports := 0
	result, err := Fit(plan, examples, slices.Concat(test.X, examples.X), func(Epoch) { reports++ })
	if err != nil || result.Outcome != Fitted {
		t.Fatalf("outcome %v, error %v", result.Outcome, err)
	}
	if e := ErrorRate(result.Predictions[1000:], examples.Y); e != 0 {
		t.Errorf("a fitted run has training error %v", e)
	}
	if e := ErrorRate(result.Predictions, test.Y); math.Abs(e-0.10) > 0.03 {
		t.Errorf("the test error is %v, want about 0.10", e)
	}
	if last := result.Curve[len(result.Curve)-1]; reports != result.Epochs || last.Number != result.Epochs || last.Loss > result.Curve[0].Loss/4 {
		t.Errorf("%d reports and the curve %v for %d epochs", reports, result.Curve, result.Epochs)
	}
}

func TestCNNFits(t *testing.T) {
	examples, _ := mnist(t, 40, 1)
	result, err := Fit(Plan{Net: CNN(28, 28, 1, 8), Optimizer: Adam, Rate: 0.003, Batch: 16, MaxEpochs: 100}, examples, examples.X, nil)
	if err != nil || result.Outcome != Fitted || !slices.Equal(result.Predictions, examples.Y) {
		t.Errorf("outcome %v, error %v, predictions %v", result.Outcome, err, result.Predictions)
	}
}

var xor = Examples{X: []float32{0, 0, 0, 1, 1, 0, 1, 1}, Y: []bool{false, true, true, false}}

func TestFailuresAreReported(t *testing.T) {
	for _, optimizer := range []Optimizer{SGD, Adam, AdvSGD} {
		plan := Plan{Net: Dense(2, nil, "relu"), Optimizer: optimizer, Rate: 0.01, Batch: 32, MaxEpochs: 1000}
		result, err := Fit(plan, xor, nil, nil)
		if err != nil || result.Outcome != DidNotFit || result.Epochs != 1000 || result.TrainError < 0.25 {
			t.Errorf("%s: a perceptron on xor gave %+v, %v", optimizer, result, err)
		}
		if n := len(result.Curve); n < 64 || n > 129 || result.Curve[n-1].Number != 1000 {
			t.Errorf("%s: the curve is %v", optimizer, result.Curve)
		}

		plan.Net, plan.Rate = Dense(2, []int{20, 20, 20}, "relu"), 1e30
		if result, err = Fit(plan, xor, xor.X, nil); err != nil || result.Outcome != Diverged || result.Predictions != nil {
			t.Errorf("%s: a huge rate gave outcome %v, %v", optimizer, result.Outcome, err)
		}
	}
}

func TestBadPlansAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(*Plan){
		"gradients":     func(p *Plan) { p.Optimizer = Guess },
		"above 0":       func(p *Plan) { p.Rate = math.NaN() },
		"needs 3 numbe": func(p *Plan) { p.Net.Inputs.Channels = 3 },
	} {
		plan := Plan{Net: Dense(2, nil, "relu"), Optimizer: SGD, Rate: 0.1, Batch: 1, MaxEpochs: 1}
		spoil(&plan)
		if _, err := Fit(plan, xor, nil, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestWatchingChangesNothing(t *testing.T) {
	for _, optimizer := range []Optimizer{SGD, Adam, AdvSGD, Guess} {
		lesson := Lesson{
			Learner: Learner{Net: Dense(5, []int{20}, "tanh"), Optimizer: optimizer, MaxEpochs: 5000, MaxGuesses: 1e5},
			Target:  boolfn.FromFunc(32, func(i int) bool { return i >= 16 }), Shown: TrainingSet(32, 8, 1, 0),
		}
		plain, _ := lesson.Learn(1, 2, nil)
		watched, err := lesson.Learn(1, 2, func(Frame) {})
		if err != nil {
			t.Fatal(err)
		}
		last := watched.Frames[len(watched.Frames)-1]
		if wrong, _ := lesson.Mistakes(last.Function); plain.Outcome != Fitted || wrong > 0 || last.Epochs != plain.Epochs || !last.Function.Equal(plain.Function) {
			t.Errorf("%s: %+v, but the frames end with %+v", optimizer, plain, last)
		}
	}
}

// Guessing is rejection sampling, so the share of draws that fit is P(U), which
// for two labels of a perceptron is 1/4 + asin(r)/2π.
func TestGuessesFitWithThePriorsProbability(t *testing.T) {
	lesson := Lesson{
		Learner: Learner{Net: Dense(1, nil, "relu"), Optimizer: Guess, MaxGuesses: 1000},
		Target:  boolfn.FromFunc(2, func(i int) bool { return i == 1 }), Shown: []int{0, 1},
	}
	const runs, p = 2000, 0.125 // r = -1/√2
	draws := 0
	for run := range uint64(runs) {
		attempt, err := lesson.Learn(1, run, nil)
		if err != nil || attempt.Outcome != Fitted {
			t.Fatal(attempt, err)
		}
		draws += attempt.Epochs
	}
	if mean := float64(draws) / runs; math.Abs(mean-1/p) > 5*math.Sqrt((1-p)/runs)/p {
		t.Errorf("a run takes %v draws, want %v", mean, 1/p)
	}
}

func TestRandomCNNsHaveTheKernelOfThePaper(t *testing.T) {
	const side, nets = 9, 1000
	x := make([]float32, 2*side*side)
	for i := range side * side {
		x[i], x[side*side+i] = float32(i%3)/20, float32(i%7/6)/10
	}
	want, err := gp.Kernel(CNN(side, side, 1, 16)).Block(x, x)
	if err != nil {
		t.Fatal(err)
	}
	var sum, squares [4]float64
	for number := range uint64(nets) {
		m := Untrained{Net: CNN(side, side, 1, 16), Number: number}.network()
		y := widen(m.Forward(x[:side*side]))
		y = append(y, widen(m.Forward(x[side*side:]))...)
		for k := range sum {
			product := y[k/2] * y[k%2]
			sum[k], squares[k] = sum[k]+product, squares[k]+product*product
		}
	}
	for k := range sum {
		mean := sum[k] / nets
		if math.Abs(mean-want[k]) > 5*math.Sqrt((squares[k]/nets-mean*mean)/nets) {
			t.Errorf("covariance %d is %v, want %v", k, mean, want[k])
		}
	}
}

// A linear model's output can move by exactly 0.03 times the sum of its absolute weights.
func TestSearchFindsExactlyTheCriticalInputsOfALinearModel(t *testing.T) {
	m := model.New(Dense(3, nil, "relu"))
	copy(m.W, []float32{1, -2, 0, 0})
	for output, want := range map[float32]bool{-0.1: false, -0.08: true, 0: true, 0.08: true, 0.1: false} {
		if got := flips(m, []float32{output, 0, 1}, make([]float32, 3), 0.03); got != want {
			t.Errorf("at output %v: critical is %v", output, got)
		}
	}
}

// Training magnifies any difference in rounding, so this holds only if every build computes the same bits.
func TestARunIsTheSameOnEveryBuild(t *testing.T) {
	lesson := Lesson{
		Learner: Learner{Net: Dense(7, []int{70, 41}, "relu"), Optimizer: AdvSGD, MaxEpochs: 1000},
		Target:  boolfn.Random(7, 1), Shown: TrainingSet(128, 64, 1, 0),
	}
	attempt, _ := lesson.Learn(1, 0, nil)
	const want = "00101000110011000011000001000100000000100100110100101011000011000101000011001100110100010101010001000100110011001110111100100010"
	if got := attempt.Function.String(); got != want {
		t.Errorf("learned %s, want %s", got, want)
	}
}

func widen(x []float32) []float64 {
	wide := make([]float64, len(x))
	for i, v := range x {
		wide[i] = float64(v)
	}
	return wide
}

func TestCrossEntropyAndItsSlope(t *testing.T) {
	for _, output := range []float64{-100, -31, -3, 0, 0.5, 29, 100} {
		for _, label := range []bool{false, true} {
			loss, slope := CrossEntropy(output, label)
			want := math.Log(1 + math.Exp(output))
			if label {
				want = math.Log(1 + math.Exp(-output))
			}
			above, _ := CrossEntropy(output+1e-5, label)
			below, _ := CrossEntropy(output-1e-5, label)
			if math.Abs(loss-want) > 1e-9 || math.Abs(slope-(above-below)/2e-5) > 1e-6 {
				t.Errorf("output %v, label %v: loss %v and slope %v", output, label, loss, slope)
			}
		}
	}
}

func Dense(inputs int, hidden []int, activation string) model.Spec {
	return model.Design{Inputs: model.Domain{Shape: model.Flat(inputs)}, Hidden: hidden, Activation: activation, SigmaW: 1, SigmaB: 1, WeightFanIn: true}.Spec()
}

func CNN(height, width, channels, filters int) model.Spec {
	in := model.Domain{Shape: model.Shape{Height: height, Width: width, Channels: channels}}
	return model.Design{Net: "cnn", Inputs: in, Hidden: []int{filters}, SigmaW: 1.2, SigmaB: 0.1}.Spec()
}
