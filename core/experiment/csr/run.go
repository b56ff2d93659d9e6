package csr

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"simbias/core/complexity"
	"simbias/core/cost"
	"simbias/core/dataset"
	"simbias/core/experiment"
	"simbias/core/gp"
	"simbias/core/invalid"
	"simbias/core/model"
	"simbias/core/settings"
	"simbias/core/train"
	"simbias/internal/job"
)

type run struct {
	env        experiment.Env
	request    dataset.Request
	cnn        train.Untrained // but for its number
	kernel     gp.Kernel
	m, nets    int
	radius     float64
	whiten     bool
	likelihood gp.Likelihood
	settings   settings.Values

	status   string
	images   dataset.Set
	matrix   gp.Matrix
	work     float64 // expected seconds of the jobs that are done
	points   []point
	failures []string // one for each network without a point
}

type point struct {
	CSR     float64 `json:"csr"`
	Entropy float64 `json:"entropy"`
	LogP    float64 `json:"log_p"`
	Ones    int     `json:"ones"`
}

func newRun(v settings.Values, env experiment.Env) (experiment.Run, error) {
	r := &run{env: env, m: v.Int("m"), nets: v.Int("nets"), radius: v.Float("radius"), status: "Reading the images"}
	r.whiten, r.likelihood, r.settings = v.Text("whiten") == "on", gp.Likelihood(v.Text("likelihood")), v
	r.request = dataset.Request{Name: v.Text("data"), Path: v.Text("data-path"), Train: r.m, Random: true, Seed: v.Uint64("seed")}
	if err := r.request.Check(); err != nil {
		return nil, err
	}
	design := experiment.ReadNetwork(v, model.Shape(dataset.ShapeOf(r.request.Name)), v.Int("width"))
	design.Net = "cnn"
	r.cnn, r.kernel = train.Untrained{Net: design.Spec(), Seed: r.request.Seed, Keras: v.Text("init") == "keras"}, gp.Kernel(design.Spec())
	// The networks run in float32, where an overflow shows but an underflow would pass for label 0.
	if err := r.cnn.Net.CheckRange(0x1p-110, math.Inf(1)); err != nil && !r.cnn.Keras {
		return nil, err
	}
	return r, cmp.Or(r.kernel.Check(), env.Admit(r.heldBytes()+r.jobBytes(), "m", invalid.Quote(v.Text("m")), "fewer images"))
}

func (r *run) imageBytes() float64 { return 4 * float64(r.m) * float64(r.kernel.Features()) }
func (r *run) heldBytes() float64  { return r.imageBytes() + gp.MatrixBytes(r.m) }

// jobBytes is the memory of the largest job, with the two copies of its input that a Web Worker costs.
func (r *run) jobBytes() float64 {
	return max(gp.FitCost(gp.EP, r.m, 0).Bytes+2*gp.MatrixBytes(r.m), r.kernelCost(r.m).Bytes+4*r.imageBytes(), r.cnn.ProbeCost(1).Bytes, r.whitenCost().Bytes)
}

func (r *run) whitenCost() cost.Cost {
	if !r.whiten {
		return cost.Cost{}
	}
	return whitenCost(r.m, r.kernel.Features())
}

func (r *run) atOnce() int { return r.env.AtOnce(r.heldBytes(), r.jobBytes()) }

func (r *run) kernelCost(rows int) cost.Cost {
	return r.kernel.Cost(float64(rows) * float64(rows+1) / 2)
}

func (r *run) fitSeconds() float64 { return gp.FitCost(gp.EP, r.m, 0).Seconds }

func (r *run) totalSeconds() float64 {
	return r.whitenCost().Seconds + r.kernelCost(r.m).Seconds + float64(r.nets)*(r.cnn.ProbeCost(r.m).Seconds+r.fitSeconds())
}

func (r *run) Execute(c *job.Context) error {
	var data *dataset.Data
	var err error
	if c.Unlocked(func() { data, err = dataset.Load(r.env.Assets, dataset.Until(c.Err, r.env.Files), r.request) }); err != nil {
		return err
	}
	r.images = data.Train
	r.env.Forecast(c, cost.Cost{Seconds: r.totalSeconds() / float64(c.Workers()), Bytes: r.heldBytes() + r.jobBytes()}, "")
	if r.whiten {
		r.status = "Whitening the images"
		if r.images.X, err = whitenTask.Do(c, r.images); err != nil {
			return err
		}
	}
	r.status = "Computing the kernel"
	if err := r.computeKernel(c); err != nil {
		return err
	}
	r.status = "Probing networks"
	for first := 0; first < r.nets; first += c.Workers() {
		labellings, err := r.probe(c, first, min(c.Workers(), r.nets-first))
		if err == nil {
			err = r.weigh(c, labellings)
		}
		if err != nil {
			return err
		}
	}
	if len(r.points) == 0 {
		return fmt.Errorf("no network gave a point: %s", r.failures[0])
	}
	return nil
}

// rows returns the images from one number up to another, as far as there are any.
func (r *run) rows(from, to int) []float32 {
	return r.images.X[min(from, r.m)*r.kernel.Features() : min(to, r.m)*r.kernel.Features()]
}

type band struct {
	kernel   gp.Kernel
	images   []float32
	from, to int
}

var bandTask = job.Define("csr.kernel", func(b band, _ job.Reporter) ([]float64, error) { return b.kernel.Rows(b.images, b.from, b.to) })

func (r *run) computeKernel(c *job.Context) error {
	const height = 32
	r.matrix = gp.NewMatrix(r.m)
	return bandTask.Each(c, job.Batch[band, []float64]{
		AtOnce: r.atOnce(),
		Input: func(i int) (band, bool) {
			to := min(r.m, (i+1)*height)
			return band{r.kernel, r.rows(0, to), i * height, to}, i*height < r.m
		},
		Merge: func(i int, entries []float64) error {
			r.matrix.SetRows(i*height, entries)
			r.work = r.whitenCost().Seconds + r.kernelCost(min(r.m, (i+1)*height)).Seconds
			return nil
		},
	})
}

type probe struct {
	cnn    train.Untrained
	images []float32
	radius float64
}

// A labelling is what one network says of some images.
type labelling struct {
	labels   []bool
	critical int
	failure  string
}

var probeTask = job.Define("csr.probe", func(p probe, _ job.Reporter) (l labelling, err error) {
	if l.labels, l.critical, err = p.cnn.Probe(p.images, p.radius); err != nil {
		l.failure = err.Error() + "; lower sigma-w"
	}
	return l, nil
})

// probe runs some networks on all the images, a few images to a job.
func (r *run) probe(c *job.Context, first, nets int) ([]labelling, error) {
	const jobSeconds = 0.15
	imageSeconds := r.cnn.ProbeCost(1).Seconds
	each := int(max(1, jobSeconds/imageSeconds))
	jobs := (r.m + each - 1) / each // for one network
	labellings := make([]labelling, nets)
	return labellings, probeTask.Each(c, job.Batch[probe, labelling]{
		AtOnce: r.atOnce(),
		Input: func(i int) (probe, bool) {
			cnn := r.cnn
			cnn.Number = uint64(first + i/jobs)
			return probe{cnn, r.rows(i%jobs*each, (i%jobs+1)*each), r.radius}, i < nets*jobs
		},
		Merge: func(i int, part labelling) error {
			l := &labellings[i/jobs]
			*l = labelling{append(l.labels, part.labels...), l.critical + part.critical, max(l.failure, part.failure)}
			r.work += imageSeconds * float64(r.m) / float64(jobs)
			return nil
		},
	})
}

type question struct {
	matrix     gp.Matrix
	likelihood gp.Likelihood
	labelling
}

type answer struct {
	logP    float64
	failure experiment.Failure
}

var weighTask = job.Define("csr.probability", func(q question, _ job.Reporter) (answer, error) {
	if q.failure != "" {
		return answer{failure: experiment.Failure{Cause: q.failure}}, nil
	}
	fit, err := gp.Fit(q.matrix, q.labels, gp.Options{Likelihood: q.likelihood, OnlyLogP: true})
	return answer{fit.LogP, experiment.FailureOf(err)}, nil
})

func (r *run) weigh(c *job.Context, labellings []labelling) error {
	return weighTask.Each(c, job.Batch[question, answer]{
		AtOnce: r.atOnce(),
		Input: func(i int) (question, bool) {
			return question{r.matrix, r.likelihood, labellings[min(i, len(labellings)-1)]}, i < len(labellings)
		},
		Merge: func(i int, a answer) error {
			r.work += r.fitSeconds()
			if a.failure.Cause != "" {
				r.failures = append(r.failures, a.failure.Explain(r.settings))
				return nil
			}
			l, m := labellings[i], float64(r.m)
			ones := len(slices.DeleteFunc(slices.Clone(l.labels), func(label bool) bool { return !label }))
			r.points = append(r.points, point{float64(l.critical) / m, complexity.BinaryEntropy(float64(ones) / m), a.logP, ones})
			return nil
		},
	})
}
