package bound

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"simbias/core/cost"
	"simbias/core/gp"
	"simbias/internal/job"
)

// A workMeter measures progress in the seconds that one core was expected to take.
type workMeter struct {
	total, done float64
	running     map[int]float64 // by job
}

func (w *workMeter) advance(job int, seconds float64) { w.running[job] = seconds }

func (w *workMeter) finish(job int, seconds float64) {
	delete(w.running, job)
	w.done += seconds
}

func (w *workMeter) share() float64 {
	if w.total == 0 {
		return 0
	}
	sum := w.done
	for _, seconds := range w.running {
		sum += seconds
	}
	return min(1, sum/w.total)
}

// inPage reports whether workers are WebAssembly ones, which get a copy of each input.
func (r *run) inPage() bool { return r.env.Slowdown > 1 }

func (r *run) kernelSeconds(s *source) float64 {
	m := float64(r.largestShared(s))
	return r.kernel(s.shape).Cost(m*(m+1)/2 + m*float64(s.tests)).Seconds
}

func (r *run) fitSeconds(p *point) float64 {
	seconds := gp.FitCost(r.method, p.m, p.source.tests).Seconds
	if m := float64(p.m); r.isApart(p.m) {
		const fills = 4
		seconds += r.kernel(p.source.shape).Cost(fills*m*m/2 + m*float64(p.source.tests)).Seconds
	}
	return seconds
}

// expectedEpochs is a rough guess from MNIST: noisy labels take several times as long to fit.
func (r *run) expectedEpochs(p *point) float64 {
	epochs := 30 + 50*math.Sqrt(p.corruption)
	if p.source.shape.Channels == 3 {
		epochs = 200 // CIFAR-10's true labels are nearly as hard as random ones
	}
	if r.rate > 0 {
		epochs *= max(1, r.usualRate(p.source.shape)/r.rate/2)
	}
	return min(epochs, float64(r.epochs))
}

func (r *run) trainSeconds(p *point) float64 {
	return r.plan(p.source.shape, 0).Cost(p.m).Seconds * r.expectedEpochs(p)
}

func (s *source) inputBytes() float64 {
	return 4 * float64(s.largest()+s.tests) * float64(s.shape.Size())
}

func (s *source) kernelBytes(m int) float64 { return gp.MatrixBytes(m) + 8*float64(m)*float64(s.tests) }

func (r *run) allInputBytes() (bytes float64) {
	for _, s := range r.sources {
		bytes += s.inputBytes()
	}
	return bytes
}

// heldBytes is the memory that the run itself holds while it works on a source.
func (r *run) heldBytes(s *source) float64 {
	return r.allInputBytes() + s.kernelBytes(r.largestShared(s))
}

// tileBytes is the memory of a job on the kernel: its inputs and entries, as a message and in the worker.
func (s *source) tileBytes() float64 { return 2 * tileColumns * (5*float64(s.shape.Size()) + 8*256) }

// fitBytes is the memory of one job on m examples.
func (r *run) fitBytes(s *source, m int) float64 {
	fit := gp.FitCost(r.method, m, s.tests).Bytes
	switch {
	case r.isApart(m):
		fit += s.inputBytes() + 2*8*testsAtOnce*float64(m)
	case r.inPage():
		// The browser holds a message until the worker has read it, which is before the fit needs memory.
		fit = s.kernelBytes(m) + max(fit, s.kernelBytes(m))
	}
	return max(fit, s.tileBytes())
}

// apartBytes is the memory that the run holds while it fits points apart, and that of the largest job.
func (r *run) apartBytes() (held, each float64) {
	for _, s := range r.sources {
		held, each = max(held, s.kernelBytes(r.largestShared(s))), max(each, r.fitBytes(s, s.largest()))
	}
	return held + r.allInputBytes(), each
}

func (r *run) apartAtOnce() int { return r.env.AtOnce(r.apartBytes()) }

func (r *run) trainBytes(s *source) float64 {
	if r.runs == 0 {
		return 0
	}
	bytes := r.plan(s.shape, 0).Cost(s.largest()).Bytes
	if r.inPage() {
		bytes += 2 * s.inputBytes()
	}
	return bytes
}

func (r *run) checkMemory(s *source) error {
	held, m := r.heldBytes(s), s.largest()
	return cmp.Or(
		r.env.Admit(held+r.fitBytes(s, m), "m", fmt.Sprintf("%d with %d test examples", m, s.tests), "fewer of either"),
		r.env.Admit(held+r.trainBytes(s), "width", fmt.Sprintf("training at %d", r.width), "a narrower or shallower network"))
}

// countFinished credits what was done before the run was stopped.
func (r *run) countFinished() {
	for _, s := range r.sources {
		if !slices.ContainsFunc(s.points, func(p *point) bool { return p.fit == nil }) {
			r.work.done += r.kernelSeconds(s)
		}
		for _, p := range s.points {
			if p.fit != nil && !r.isApart(p.m) {
				r.work.done += r.fitSeconds(p)
			}
			if finished := p.trained().finished; finished > 0 {
				r.work.done += float64(finished) * r.trainSeconds(p)
			}
		}
	}
}

// announceForecast sets the total of the progress bar, and warns of a long run.
func (r *run) announceForecast(c *job.Context) {
	r.work = workMeter{running: map[int]float64{}}
	workers := c.Workers()
	var wall, memory float64
	// together is the time of some jobs that run side by side: no less than the longest takes.
	together := func(points []*point, each func(*point) float64, repeats, atOnce, threads int) {
		var sum, longest float64
		for _, p := range points {
			sum, longest = sum+float64(repeats)*each(p), max(longest, each(p))
		}
		r.work.total += sum
		wall += max(sum/float64(max(atOnce, threads)), longest/float64(threads))
	}
	for _, s := range r.sources {
		held, each := r.heldBytes(s), r.fitBytes(s, r.largestShared(s))
		shared := slices.DeleteFunc(slices.Clone(s.points), func(p *point) bool { return r.isApart(p.m) })
		atOnce := min(workers, r.env.AtOnce(held, each))
		r.work.total += r.kernelSeconds(s)
		wall += r.kernelSeconds(s) / float64(workers)
		together(shared, r.fitSeconds, 1, atOnce, max(1, r.env.Threads))
		memory = max(memory, held+float64(min(atOnce, len(shared)))*each)
		if r.runs > 0 {
			atOnce = min(workers, r.env.AtOnce(held, r.trainBytes(s)))
			together(s.points, r.trainSeconds, r.runs, atOnce, 1)
			memory = max(memory, held+float64(min(atOnce, len(s.points)*r.runs))*r.trainBytes(s))
		}
	}
	if points := r.apartPoints(); len(points) > 0 {
		held, each := r.apartBytes()
		atOnce := min(workers, r.apartAtOnce(), len(points))
		together(points, r.fitSeconds, 1, atOnce, 1)
		memory = max(memory, held+float64(atOnce)*each)
	}
	r.countFinished()
	caveat := ""
	if r.runs > 0 {
		caveat = "Networks that are slow to fit take longer."
	}
	r.env.Forecast(c, cost.Cost{Seconds: wall, Bytes: memory}, caveat)
}
