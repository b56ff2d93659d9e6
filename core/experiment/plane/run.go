package plane

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"time"

	"simbias/core/cost"
	"simbias/core/experiment"
	"simbias/core/settings"
	"simbias/core/train"
	"simbias/internal/job"
)

type run struct {
	plan
	env experiment.Env
	// read says that the points are those of the file, and reading how it was understood.
	read    bool
	reading []string

	random []string
	answer answer
	// earlier is what was found for other points, which stays on show, faded, until it is replaced.
	earlier answer
	// past has the last answers, as far as they had come, for Undo and Back.
	past []asked
	// moved says that the last change kept the number of points.
	moved bool
}

type asked struct {
	plan
	answer
}

// An answer is all that depends on the points.
type answer struct {
	numbers *numbers
	// drawn says that the second wall is complete.
	drawn   bool
	fitting []string
	guesses []guess
	tried   uint64
	pupils  []pupil
	rounds  int
}

func newRun(v settings.Values, env experiment.Env) (experiment.Run, error) {
	p, err := planOf(v)
	if err != nil {
		return nil, err
	}
	return &run{plan: p, env: env}, nil
}

func (r *run) question() question { return question{r.learner, r.dots, r.pattern} }

// Adjust keeps the random networks under other points.
func (r *run) Adjust(v settings.Values) bool {
	p, err := planOf(v)
	sameFile := readsFile(v) && len(v.Differences(r.values)) == 0
	if err != nil || readsFile(v) && !sameFile || !reflect.DeepEqual(p.learner, r.learner) {
		return false
	}
	if sameFile {
		p.dots = r.dots
	}
	if !slices.Equal(p.dots, r.dots) {
		r.reading = nil
	}
	if !p.asksAs(r.plan) {
		const kept = 20
		moved := len(p.dots) == len(r.dots) && p.pattern.name == ""
		// The steps of a drag would push all else out.
		if progress, _ := r.progress(); progress >= 0.95 || progress > 0 && (!moved || !r.moved) {
			r.past = append(r.past[max(0, len(r.past)-kept):], asked{r.plan, r.answer})
		}
		r.earlier, r.answer, r.moved = r.shown(), answer{}, moved
		if i := slices.IndexFunc(r.past, func(a asked) bool { return p.asksAs(a.plan) }); i >= 0 {
			r.answer = r.past[i].answer
			r.past = slices.Delete(r.past, i, i+1)
		}
	}
	r.plan = p
	return true
}

func (p plan) asksAs(other plan) bool {
	return slices.Equal(p.dots, other.dots) && p.pattern == other.pattern && p.guess == other.guess && p.runs == other.runs && reflect.DeepEqual(p.training, other.training)
}

// shown fills in what the answer still lacks from the earlier one.
func (r *run) shown() answer {
	a := r.answer
	if a.numbers == nil {
		a.numbers = r.earlier.numbers
	}
	if !a.drawn && len(a.guesses) == 0 {
		a.fitting, a.guesses = r.earlier.fitting, r.earlier.guesses
	}
	if a.rounds == 0 {
		a.pupils = r.earlier.pupils
	}
	return a
}

// epochSeconds and pictureSeconds are native costs.
func (r *run) epochSeconds() float64 { return r.training.Cost(len(r.dots)).Seconds }

func (l learner) pictureSeconds() float64 {
	return cost.Flops(side * side * float64(2*l.net.Products()+20*l.net.Values()))
}

// brief jobs are not stopped by ending their worker, which takes longer to replace than they do to finish.
func brief(seconds float64) bool { return seconds < 0.15 }

// Execute does whatever remains to be done, the quickest first.
func (r *run) Execute(c *job.Context) error {
	const usualEpochs, usualRounds = 200, 15
	q := r.question()
	shared := r.pictureSeconds()*float64(spare+usualRounds*r.runs) + r.epochSeconds()*float64(r.runs*min(usualEpochs, r.training.MaxEpochs))
	if r.answer.numbers == nil && !r.table {
		r.env.Forecast(c, cost.Cost{Seconds: q.seconds() + q.fittingSeconds() + shared/float64(c.Workers())}, "")
	}
	if readsFile(r.values) && !r.read {
		if err := r.readFile(c); err != nil {
			return err
		}
	}
	for _, step := range []func(*job.Context) error{r.count, r.drawRandom(wallSize), r.drawFitting, r.train, r.drawRandom(spare)} {
		if err := step(c); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) count(c *job.Context) (err error) {
	if r.answer.numbers != nil {
		return nil
	}
	var n numbers
	if q := r.question(); q.seconds() < 0.01 { // sooner done than sent, which lets the numbers follow a drag
		n, err = q.numbers()
	} else {
		n, err = numbersTask.Do(c, q)
	}
	if err != nil {
		return err
	}
	if r.answer.numbers = &n; !r.moved {
		return nil
	}
	// A point that is being dragged moves again soon, and walls that were begun would only slow the next numbers down.
	return c.Dwell(250 * time.Millisecond)
}

func (r *run) drawRandom(count int) func(*job.Context) error {
	return func(c *job.Context) error {
		first := len(r.random)
		if r.env.Unseen {
			return nil
		}
		return randomTask.Each(c, job.Batch[randomInput, string]{
			Brief: brief(r.pictureSeconds()),
			Input: func(i int) (randomInput, bool) { return randomInput{r.learner, uint64(first + i)}, first+i < count },
			Merge: func(_ int, picture string) error {
				r.random = append(r.random, picture)
				return nil
			},
		})
	}
}

func (r *run) drawFitting(c *job.Context) (err error) {
	switch a, q := &r.answer, r.question(); {
	case a.drawn || a.numbers.failed || r.env.Unseen:
	case r.guess:
		err = r.guessFitting(c)
	default:
		err = fittingTask.Each(c, job.Batch[question, []string]{
			Brief: brief(q.fittingSeconds()),
			Input: func(i int) (question, bool) { return q, i == 0 },
			Merge: func(_ int, pictures []string) error {
				a.fitting = pictures
				return nil
			},
		})
	}
	r.answer.drawn = err == nil
	return err
}

// mostGuesses is about ten seconds' worth. Results depend on it.
func (r *run) mostGuesses() uint64 {
	return uint64(max(1000, min(500_000, 3e9/float64(r.net.Parameters()*(4+len(r.dots)/4)))))
}

// guessable reports whether guessing is likely to find a network.
func (r *run) guessable() bool { return r.answer.numbers.logPU > -math.Log(float64(r.mostGuesses())) }

var errEnough = errors.New("enough")

func (r *run) guessFitting(c *job.Context) error {
	a, most := &r.answer, r.mostGuesses()
	if !r.guessable() {
		return nil
	}
	first, each := a.tried, max(10, most/500)
	err := guessTask.Each(c, job.Batch[guessInput, []guess]{
		Brief: true,
		Input: func(i int) (guessInput, bool) {
			from := first + uint64(i)*each
			return guessInput{r.question(), from, min(from+each, most)}, from < most
		},
		Merge: func(_ int, found []guess) error {
			a.guesses, a.tried = append(a.guesses, found[:min(len(found), wallSize-len(a.guesses))]...), min(a.tried+each, most)
			if len(a.guesses) == wallSize {
				return errEnough
			}
			return nil
		},
	})
	if errors.Is(err, errEnough) {
		return nil
	}
	return err
}

func (r *run) trainsNothing() bool {
	return r.runs == 0 || len(r.dots) == 0 || r.untrained != nil || r.answer.numbers != nil && r.answer.numbers.impossible[0] > 0
}

// train takes all networks through rounds of more and more epochs, so that they are seen to learn together.
func (r *run) train(c *job.Context) error {
	a := &r.answer
	if r.trainsNothing() {
		a.rounds = 1
		return nil
	}
	for a.pupils == nil || slices.ContainsFunc(a.pupils, func(p pupil) bool { return !p.Ended() }) {
		began, next := time.Now(), slices.Clone(a.pupils)
		for number := len(next); number < r.runs; number++ {
			next = append(next, pupil{Session: train.Session{Plan: r.training}})
			next[number].Run = uint64(number)
		}
		var open []int
		for i, p := range next {
			if !p.Ended() {
				open = append(open, i)
			}
		}
		epochs := min(100, a.rounds*(a.rounds+6)/7)
		err := trainTask.Each(c, job.Batch[lessonInput, pupil]{
			Brief: brief(r.pictureSeconds() + float64(epochs)*r.epochSeconds()),
			Input: func(i int) (lessonInput, bool) {
				if i == len(open) {
					return lessonInput{}, false
				}
				return lessonInput{r.question(), next[open[i]].Session, epochs}, true
			},
			Merge: func(i int, p pupil) error {
				next[open[i]] = p
				return nil
			},
		})
		if err != nil {
			return err
		}
		a.pupils, a.rounds = next, a.rounds+1
		if err := c.Dwell(time.Second/time.Duration(4+a.rounds) - time.Since(began)); err != nil {
			return err
		}
	}
	return nil
}
