package train

import (
	"math"
	"slices"

	"simbias/core/model"
)

// Examples are inputs, one row after another, with their labels.
type Examples struct {
	X []float32
	Y []bool
}

// An Outcome is how a run ended.
type Outcome uint8

// The outcomes. Only the predictions of a fitted run belong in an average.
const (
	DidNotFit Outcome = iota // some training example was still wrong when the budget ran out
	Fitted                   // every training example is right
	Diverged                 // the outputs blew up
)

// An Epoch is one point of a training curve. Its loss and error are means over the
// epoch's batches, each taken before its step.
type Epoch struct {
	Number      int // from 1
	Loss, Error float64
}

// A Result is the end of a run.
type Result struct {
	Outcome Outcome
	Epochs  int
	// TrainError is the share of the training examples that the final network gets wrong, and
	// Predictions are its labels for the test inputs. A run that diverged has neither.
	TrainError  float64
	Predictions []bool
	// Curve has evenly spaced epochs, at most 128 of them, and the last.
	Curve []Epoch
}

// ErrorRate is the share of the labels that the predictions miss.
func ErrorRate(predictions, labels []bool) float64 {
	wrong := 0
	for i, y := range labels {
		if predictions[i] != y {
			wrong++
		}
	}
	return float64(wrong) / float64(max(1, len(labels)))
}

// Fit trains one network until every example is right, and labels the test inputs with it.
// It calls progress, unless that is nil, after each epoch. Its error is for a bad plan:
// a run that fails to fit is an Outcome.
func Fit(plan Plan, examples Examples, test []float32, progress func(Epoch)) (Result, error) {
	if err := plan.check(examples, test); err != nil {
		return Result{}, err
	}
	return newTrainer(plan, examples).fit(test, progress), nil
}

// A trainer is a run under way.
type trainer struct {
	*model.Network
	inputs, batch int
	plan          Plan
	examples      Examples
	batches       batcher
	adam          *adam // nil for SGD

	x, dy   []float32 // of the batch
	suspect int       // the example that was last found wrong
}

func newTrainer(plan Plan, examples Examples) *trainer {
	m := len(examples.Y)
	batch := min(plan.Batch, m)
	t := &trainer{Network: model.New(plan.Net), inputs: plan.Net.Inputs.Len(), batch: batch, plan: plan, examples: examples}
	t.x, t.dy = make([]float32, batch*t.inputs), make([]float32, batch)
	random := newRandom(plan.Seed, forRun, plan.Run)
	if plan.FromPrior {
		t.Fill(gaussian(random))
	} else {
		t.Fill(glorot(random))
	}
	if plan.Optimizer == AdvSGD {
		t.batches = newAdversary(m, batch, random)
	} else {
		t.batches = newShuffler(m, batch, random)
	}
	if plan.Optimizer != SGD {
		t.adam = newAdam(len(t.W), plan.Rate)
	}
	return t
}

func (t *trainer) fit(test []float32, progress func(Epoch)) Result {
	var result Result
	var curve thinned[Epoch]
	for result.Outcome == DidNotFit && result.Epochs < t.plan.MaxEpochs {
		result.Epochs++
		var epoch Epoch
		if epoch, result.Outcome = t.epoch(result.Epochs); result.Outcome == Diverged {
			break
		}
		if curve.due() || result.Outcome == Fitted || result.Epochs == t.plan.MaxEpochs {
			curve.items = append(curve.items, epoch)
		}
		if progress != nil {
			progress(epoch)
		}
	}
	result.Curve = curve.items

	predictions, ok := t.Predict(test, t.batch)
	if result.Outcome == DidNotFit {
		seen, seenOK := t.Predict(t.examples.X, t.batch)
		result.TrainError, ok = ErrorRate(seen, t.examples.Y), ok && seenOK
	}
	// A ReLU turns NaN into 0, so the outputs alone do not prove the parameters sound.
	if !ok || result.Outcome == Diverged || slices.ContainsFunc(t.W, func(w float32) bool { return !finite(w) }) {
		return Result{Outcome: Diverged, Epochs: result.Epochs, Curve: result.Curve}
	}
	result.Predictions = predictions
	return result
}

// epoch takes an epoch's steps. AdvSGD, which has no passes through the data, may stop after any of them.
func (t *trainer) epoch(number int) (Epoch, Outcome) {
	var loss float64
	seen, wrong, outcome := 0, 0, DidNotFit
	for m := len(t.examples.Y); seen < m && outcome == DidNotFit; {
		batch := t.batches.next()
		batchLoss, batchWrong := t.step(batch)
		if math.IsNaN(batchLoss) {
			return Epoch{}, Diverged
		}
		loss, wrong, seen = loss+batchLoss, wrong+batchWrong, seen+len(batch)
		if (seen >= m || t.plan.Optimizer == AdvSGD) && t.fits() {
			outcome = Fitted
		}
	}
	return Epoch{Number: number, Loss: loss / float64(seen), Error: float64(wrong) / float64(seen)}, outcome
}

// blownUp is an output from which a run does not recover, though it may stay finite.
const blownUp = 1e12

// step descends the mean loss of a batch. It returns the summed loss, or NaN if an
// output blew up, and the number of mistakes.
func (t *trainer) step(batch []int) (loss float64, wrong int) {
	for i, example := range batch {
		copy(t.x[i*t.inputs:], t.examples.X[example*t.inputs:][:t.inputs])
	}
	scale := 1 / float64(len(batch))
	if t.adam == nil {
		scale *= -t.plan.Rate
	}
	dy := t.dy[:len(batch)]
	for i, y := range t.Forward(t.x[:len(batch)*t.inputs]) {
		if !(y > -blownUp && y < blownUp) {
			return math.NaN(), 0
		}
		label := t.examples.Y[batch[i]]
		if (y > 0) != label {
			wrong++
		}
		l, slope := CrossEntropy(float64(y), label)
		t.batches.record(batch[i], l)
		loss, dy[i] = loss+l, float32(scale*slope)
	}
	if t.adam == nil {
		t.AddGradient(dy, t.W) // the step goes straight into the parameters
	} else {
		t.AddGradient(dy, t.adam.gradient)
		t.adam.step(t.W)
	}
	return loss, wrong
}

// fits reports whether every example is right. It starts at the last mistake and
// stops at the first, so it costs next to nothing until the answer is nearly yes.
func (t *trainer) fits() bool {
	m := len(t.examples.Y)
	for checked, first := 0, t.suspect; checked < m; {
		n := min(t.batch, m-first, m-checked, max(4, checked))
		for i, y := range t.Forward(t.examples.X[first*t.inputs : (first+n)*t.inputs]) {
			if (y > 0) != t.examples.Y[first+i] || !finite(y) {
				t.suspect = first + i
				return false
			}
		}
		checked, first = checked+n, (first+n)%m
	}
	return true
}

func finite(x float32) bool { return x-x == 0 }

// CrossEntropy returns the loss of an output, taken as log-odds, and its derivative.
func CrossEntropy(output float64, label bool) (loss, slope float64) {
	sign := -1.0
	if label {
		sign = 1
	}
	// Beyond this margin the slope is below 1e-13, and would only breed slow subnormal numbers.
	const certain = 30
	margin := sign * output
	switch {
	case margin > certain:
		return 0, 0
	case margin < -certain:
		return -margin, -sign
	}
	odds := math.Exp(-margin)
	return math.Log1p(odds), -sign * odds / (1 + odds)
}

// thinned keeps evenly spaced items of a series of unknown length, at most 128 of them.
type thinned[T any] struct {
	items          []T
	seen, halvings int
}

// due moves on to the next item of the series, and reports whether it should be appended.
func (t *thinned[T]) due() bool {
	const most = 128
	t.seen++
	if (t.seen-1)%(1<<t.halvings) != 0 {
		return false
	}
	if len(t.items) == most {
		for i := range most / 2 {
			t.items[i] = t.items[2*i]
		}
		t.items, t.halvings = t.items[:most/2], t.halvings+1
	}
	return true
}
