package training

import (
	"fmt"
	"strings"

	"simbias/core/boolfn"
	"simbias/core/cost"
	"simbias/core/experiment"
	"simbias/core/numeral"
	"simbias/core/train"
	"simbias/internal/job"
)

// A Run names a training set, and the random numbers that a network starts from.
type Run struct{ Set, Number int }

type order struct {
	Setup
	runs    []Run
	watched bool
}

// An Attempt is the end of a run, with its mistakes on the inputs that it was not shown.
type Attempt struct {
	train.Attempt
	Mistakes int
}

var task = job.Define("training.runs", func(o order, report job.Reporter) ([]Attempt, error) {
	var watch func(train.Frame)
	if o.watched {
		watch = func(f train.Frame) {
			values := []float64{float64(f.Epochs), f.Loss}
			for _, w := range f.W {
				values = append(values, float64(w))
			}
			report(job.Progress{Values: values, Text: f.Function.String()})
		}
	}
	attempts := make([]Attempt, len(o.runs))
	for i, run := range o.runs {
		lesson := o.Lesson(run.Set)
		attempt, err := lesson.Learn(o.Seed, uint64(run.Number), watch)
		if err != nil {
			return nil, err
		}
		if attempts[i].Attempt = attempt; attempt.Outcome == train.Fitted {
			_, attempts[i].Mistakes = lesson.Mistakes(attempt.Function)
		}
	}
	return attempts, nil
})

// Train makes the runs on the workers, and hands them to take in order.
func (s Setup) Train(c *job.Context, env experiment.Env, runs []Run, take func(Run, Attempt)) error {
	// Enough runs to be worth a message, and few enough to keep a pause prompt even if none fits.
	const jobSeconds, most = 0.05, 5
	each := int(max(1, min(most, jobSeconds/s.Seconds())))
	return task.Each(c, job.Batch[order, []Attempt]{
		AtOnce: env.AtOnce(0, s.bytes()),
		Input: func(i int) (order, bool) {
			return order{Setup: s, runs: runs[min(i*each, len(runs)):min((i+1)*each, len(runs))]}, i*each < len(runs)
		},
		Merge: func(i int, attempts []Attempt) error {
			for k, a := range attempts {
				take(runs[i*each+k], a)
			}
			return nil
		},
	})
}

// Watch makes run 0 on training set 0, with its frames. The function sees some of them as they are recorded.
func (s Setup) Watch(c *job.Context, watch func(train.Frame)) (watched Attempt, err error) {
	err = task.Each(c, job.Batch[order, []Attempt]{
		Input: func(i int) (order, bool) { return order{Setup: s, runs: []Run{{}}, watched: true}, i == 0 },
		Progress: func(_ int, p job.Progress) {
			function := boolfn.FromFunc(len(p.Text), func(i int) bool { return p.Text[i] == '1' })
			frame := train.Frame{Epochs: int(p.Values[0]), Loss: p.Values[1], Function: function}
			for _, w := range p.Values[2:] {
				frame.W = append(frame.W, float32(w))
			}
			watch(frame)
		},
		Merge: func(_ int, attempts []Attempt) error { watched = attempts[0]; return nil },
	})
	return watched, err
}

// Seconds is a rough time for one run, natively. For guessing it is the most that a run may take.
func (s Setup) Seconds() float64 {
	const usualEpochs = 100
	if s.Optimizer == train.Guess {
		return s.Cost(s.M).Seconds * float64(s.MaxGuesses)
	}
	return s.Cost(s.M).Seconds * float64(min(s.MaxEpochs, usualEpochs))
}

// Forecast warns if runs that add up to that many seconds will take long.
func Forecast(c *job.Context, env experiment.Env, seconds float64) {
	env.Forecast(c, cost.Cost{Seconds: seconds / float64(c.Workers())}, "That depends on how soon the networks fit.")
}

// Outcomes counts how runs ended.
type Outcomes struct {
	Fitted    int `json:"fitted"`
	DidNotFit int `json:"did_not_fit"`
	Diverged  int `json:"diverged"`
}

// Add counts one run.
func (o *Outcomes) Add(outcome train.Outcome) {
	switch outcome {
	case train.Fitted:
		o.Fitted++
	case train.DidNotFit:
		o.DidNotFit++
	case train.Diverged:
		o.Diverged++
	}
}

// Total is the number of runs.
func (o Outcomes) Total() int { return o.Fitted + o.DidNotFit + o.Diverged }

// Share writes how many of the runs fitted.
func (o Outcomes) Share() string {
	return numeral.Whole(uint64(o.Fitted)) + " of " + numeral.Whole(uint64(o.Total()))
}

// Notes says, if any of a learner's runs failed, how many and what to try.
func (o Outcomes) Notes(l train.Learner) []string {
	var failures, remedies []string
	budget, more, overflow := numeral.Whole(uint64(l.MaxEpochs))+" epochs", "more epochs, another rate or a larger network", "a lower rate"
	if l.Optimizer == train.Guess {
		budget, more, overflow = numeral.Whole(uint64(l.MaxGuesses))+" guesses", "a smaller m or more guesses", "a narrower prior or fewer layers"
	}
	if o.DidNotFit > 0 {
		failures, remedies = append(failures, fmt.Sprintf("%d did not fit within %s", o.DidNotFit, budget)), append(remedies, more)
	}
	if o.Diverged > 0 {
		failures, remedies = append(failures, fmt.Sprintf("%d diverged", o.Diverged)), append(remedies, overflow)
	}
	if failures == nil {
		return nil
	}
	return []string{fmt.Sprintf("Of %d runs of %s, %s. They are left out of the averages, which may therefore flatter. Try %s.",
		o.Total(), l.Optimizer, strings.Join(failures, " and "), strings.Join(remedies, ", or "))}
}
