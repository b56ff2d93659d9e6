package globe

import (
	"math"
	"time"

	"simbias/core/boolfn"
	"simbias/core/model"
	"simbias/core/sphere"
	"simbias/core/train"
	"simbias/internal/job"
)

// A descent follows the gradient of the cross-entropy along the sphere, until every example is right or it is stuck.
type descent struct {
	path []sphere.Point
	// function is that at the end of the path, if it fits.
	function string
}

type descentInput struct {
	slice
	lesson lesson
	starts []sphere.Point
}

const (
	longestStep  = 0.03 // in radii of a hemisphere's disc
	shortestStep = 1e-4
	mostSteps    = 400
)

var descentTask = job.Define("map.descents", func(in descentInput, _ job.Reporter) (out []descent, err error) {
	s, net, n, cube := in.surveyor(), model.New(in.Net), in.Net.Inputs.Len(), in.Net.Inputs.Cube()
	var x []float32
	for _, i := range in.lesson.shown {
		x = append(x, cube[i*n:][:n]...)
	}
	loss := func(p sphere.Point) (sum float64, fits bool) {
		net.Load(s.at(p))
		fits = true
		for i, y := range net.Forward(x) {
			label := in.lesson.target.At(in.lesson.shown[i])
			l, _ := train.CrossEntropy(float64(y), label)
			sum, fits = sum+l, fits && (y > 0) == label
		}
		return sum, fits
	}
	for _, start := range in.starts {
		d := descent{path: descend(start, loss)}
		s.words = s.words[:0]
		if s.visit(d.path[len(d.path)-1]); s.err != nil {
			return nil, s.err
		}
		if fits, _ := in.lesson.judge(s.words); fits {
			d.function = boolfn.FromWords(s.words, in.length()).String()
		}
		if len(in.starts) > 1 {
			d.path = nil
		}
		out = append(out, d)
	}
	return out, nil
})

// descend has only two directions to go in, so it takes the gradient by differences, which serves every kind of network.
func descend(p sphere.Point, loss func(sphere.Point) (float64, bool)) []sphere.Point {
	path, step := []sphere.Point{p}, longestStep
	for here, fits := loss(p); !fits && step > shortestStep && len(path) < mostSteps; {
		d := sphere.Around(p, 1)
		east, _ := loss(d.Point(step/8, 0))
		north, _ := loss(d.Point(0, step/8))
		slope := math.Hypot(east-here, north-here)
		if !(slope > 0) || math.IsInf(slope, 0) {
			break
		}
		next := d.Point(step*(here-east)/slope, step*(here-north)/slope)
		if there, fitsThere := loss(next); there < here || fitsThere {
			p, here, fits, path, step = next, there, fitsThere, append(path, next), min(longestStep, 1.5*step)
		} else {
			step /= 2
		}
	}
	return path
}

// A trail is the descent from the chosen place, as far as it has been shown.
type trail struct {
	descent
	shown int
}

func (r *run) descends() bool { return r.place != "" && len(r.lesson.shown) > 0 && r.flat == nil }

func (r *run) descendFromPlace(c *job.Context) error {
	if !r.descends() {
		return nil
	}
	if r.trail.path == nil {
		start, _ := sphere.Parse(r.place)
		out, err := descentTask.Do(c, descentInput{r.slice, r.lesson, []sphere.Point{start}})
		if err != nil {
			return err
		}
		r.trail.descent = out[0]
	}
	for n := len(r.trail.path); r.trail.shown < n; {
		r.trail.shown = min(n, r.trail.shown+1+n/40)
		if err := c.Dwell(35 * time.Millisecond); err != nil {
			return err
		}
	}
	return nil
}

// endings counts where the descents from random places have ended.
type endings struct {
	done, fitted int
	counts       map[string]int
}

// descentPoints is about how many points cost as much as a descent.
const descentPoints = 300

func (r *run) descendFromEverywhere(c *job.Context) error {
	next, each := r.endings.done, max(2, r.perJob()/descentPoints)
	return descentTask.Each(c, job.Batch[descentInput, []descent]{
		Input: func(int) (descentInput, bool) {
			in := descentInput{slice: r.slice, lesson: r.lesson}
			for ; next < r.descents && len(in.starts) < each; next++ {
				in.starts = append(in.starts, r.randomPoint(forDescents, next))
			}
			return in, len(in.starts) > 0
		},
		Merge: func(_ int, out []descent) error {
			for _, d := range out {
				if r.endings.done++; d.function != "" {
					r.endings.fitted++
					r.endings.counts[d.function]++
				}
			}
			return nil
		},
	})
}
