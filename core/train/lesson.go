package train

import (
	"cmp"
	"math/bits"
	"slices"

	"simbias/core/boolfn"
	"simbias/core/cost"
	"simbias/core/model"
	"simbias/core/sampler"
)

// A Learner is a network on Boolean inputs, with a way to fit it. It is plain data.
type Learner struct {
	Net       model.Spec
	Optimizer Optimizer

	// These are a Plan's, for the optimizers that follow gradients. Rate 0 is DefaultRate.
	FromPrior bool
	Rate      float64
	MaxEpochs int
	// Guess gives up after MaxGuesses draws from the prior, which is below 2^32.
	MaxGuesses int
}

// DefaultRate is the learning rate that suits a small Boolean network.
func (o Optimizer) DefaultRate() float64 {
	if o == SGD {
		return 0.1
	}
	return 0.001
}

const booleanBatch = 10

func (l Learner) plan(seed, run uint64) Plan {
	return Plan{
		Net: l.Net, Optimizer: l.Optimizer, FromPrior: l.FromPrior, Rate: cmp.Or(l.Rate, l.Optimizer.DefaultRate()),
		Batch: booleanBatch, MaxEpochs: l.MaxEpochs, Seed: seed, Run: run,
	}
}

// Check says which setting stops the optimizer from fitting this network, or returns nil.
func (l Learner) Check() error {
	if l.Optimizer == Guess {
		return sampler.Check(l.Net)
	}
	return l.plan(0, 0).CheckNet()
}

// Cost estimates one epoch on m examples, or one draw of Guess.
func (l Learner) Cost(m int) cost.Cost {
	if l.Optimizer == Guess {
		return sampler.Cost(l.Net)
	}
	return l.plan(0, 0).Cost(m)
}

// A Lesson is a Boolean function of which a Learner is shown some inputs. It is plain data.
type Lesson struct {
	Learner
	Target boolfn.Table
	Shown  []int // input numbers, all different
}

// An Attempt is how one run on a Lesson ended.
type Attempt struct {
	Outcome Outcome
	Epochs  int // or draws, for Guess
	// Function is what the last network computes on all inputs, unless it diverged.
	Function boolfn.Table
	// Frames, if it was watched, are evenly spaced moments of the run, and its last.
	Frames []Frame
}

// A Frame is the network's function after so many epochs or draws, with that epoch's loss.
type Frame struct {
	Epochs   int
	Loss     float64 // 0 before the first epoch, and for Guess
	Function boolfn.Table
	// W is the network's parameters, unless there are too many to keep for every frame.
	W []float32
}

// MaxWatched is the number of parameters of the largest network whose frames have them.
const MaxWatched = 30_000

func snapshot(w []float32) []float32 {
	if len(w) > MaxWatched {
		return nil
	}
	return slices.Clone(w)
}

// A history collects the frames of a run, if anybody watches.
type history struct {
	thinned[Frame]
	watch func(Frame)
}

// record is called for every moment of the run, and asks for the network at those that it keeps.
func (f *history) record(epochs int, loss float64, state func() (boolfn.Table, []float32)) {
	if f.watch != nil && f.due() {
		function, w := state()
		f.items = append(f.items, Frame{epochs, loss, function, snapshot(w)})
		f.watch(f.items[len(f.items)-1])
	}
}

// endingWith returns the frames, the last moment included.
func (f *history) endingWith(last Frame) []Frame {
	if f.watch == nil || f.items[len(f.items)-1].Epochs == last.Epochs {
		return f.items
	}
	return append(f.items, last)
}

// Learn makes one run, which depends on the lesson, the seed and the run's number alone.
// If watch is not nil, it sees the frames as they are recorded.
func (l Lesson) Learn(seed, run uint64, watch func(Frame)) (Attempt, error) {
	if l.Optimizer == Guess {
		return l.guess(seed, run, watch)
	}
	n, cube := l.Net.Inputs.Len(), l.Net.Inputs.Cube()
	var examples Examples
	for _, i := range l.Shown {
		examples.X, examples.Y = append(examples.X, cube[i*n:][:n]...), append(examples.Y, l.Target.At(i))
	}
	plan := l.plan(seed, run)
	if err := plan.check(examples, cube); err != nil {
		return Attempt{}, err
	}

	t := newTrainer(plan, examples)
	frames := history{watch: watch}
	record := func(e Epoch) {
		frames.record(e.Number, e.Loss, func() (boolfn.Table, []float32) {
			labels, _ := t.Predict(cube, t.batch)
			return table(labels), t.W
		})
	}
	record(Epoch{})
	result := t.fit(cube, record)
	attempt := Attempt{Outcome: result.Outcome, Epochs: result.Epochs, Frames: frames.items}
	if result.Outcome != Diverged {
		attempt.Function = table(result.Predictions)
		attempt.Frames = frames.endingWith(Frame{result.Epochs, result.Curve[len(result.Curve)-1].Loss, attempt.Function, snapshot(t.W)})
	}
	return attempt, nil
}

func table(labels []bool) boolfn.Table {
	return boolfn.FromFunc(len(labels), func(i int) bool { return labels[i] })
}

// guess is rejection sampling, so what it finds is an exact draw from the posterior.
func (l Lesson) guess(seed, run uint64, watch func(Frame)) (Attempt, error) {
	prior, err := sampler.Compile(l.Net)
	if err != nil {
		return Attempt{}, err
	}
	shown, drawn := l.shownMask(), make([]uint64, prior.Words())
	var attempt Attempt
	frames := history{watch: watch}
	state := func() (f boolfn.Table, w []float32) {
		if watch != nil && l.Net.Parameters() <= MaxWatched {
			net, θ := model.New(l.Net), make([]float32, l.Net.Parameters())
			prior.Draw(seed, run<<32|uint64(attempt.Epochs), θ)
			net.Load(θ)
			w = net.W
		}
		return boolfn.FromWords(drawn, l.Target.Len()), w
	}
	for attempt.Outcome == DidNotFit && attempt.Epochs < max(1, l.MaxGuesses) {
		attempt.Epochs++
		if prior.Sample(seed, run<<32|uint64(attempt.Epochs), drawn) != nil {
			return Attempt{Outcome: Diverged, Epochs: attempt.Epochs, Frames: frames.items}, nil
		}
		if seen, _ := l.mistakes(drawn, shown); seen == 0 {
			attempt.Outcome = Fitted
		}
		frames.record(attempt.Epochs, 0, state)
	}
	last := Frame{Epochs: attempt.Epochs}
	last.Function, last.W = state()
	attempt.Function, attempt.Frames = last.Function, frames.endingWith(last)
	return attempt, nil
}

// Mistakes counts the inputs on which f differs from the target, among those shown and among the rest.
func (l Lesson) Mistakes(f boolfn.Table) (shown, unseen int) {
	return l.mistakes(f.Words(), l.shownMask())
}

func (l Lesson) shownMask() []uint64 {
	mask := make([]uint64, boolfn.WordsFor(l.Target.Len()))
	for _, i := range l.Shown {
		mask[i/64] |= 1 << (i % 64)
	}
	return mask
}

func (l Lesson) mistakes(f, mask []uint64) (shown, unseen int) {
	for w, target := range l.Target.Words() {
		shown += bits.OnesCount64((f[w] ^ target) & mask[w])
		unseen += bits.OnesCount64((f[w] ^ target) &^ mask[w])
	}
	return shown, unseen
}
