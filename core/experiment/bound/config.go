package bound

import (
	"cmp"
	"slices"

	"simbias/core/boolfn"
	"simbias/core/dataset"
	"simbias/core/experiment"
	"simbias/core/gp"
	"simbias/core/invalid"
	"simbias/core/model"
	"simbias/core/settings"
	"simbias/core/train"
)

const (
	defaultUnits   = 256
	defaultFilters = 8
	batchSize      = 32
)

// config is the settings, checked against each other.
type config struct {
	data        []string
	sizes       []int
	corruptions []float64
	request     dataset.Request // but for its Name

	design     model.Design // but for its inputs
	conv       bool
	depth      int
	method     gp.Method
	likelihood gp.Likelihood
	delta      float64
	seed       uint64

	runs, width, epochs int
	optimizer           train.Optimizer
	fromPrior           bool
	rate                float64 // 0 to have one chosen
}

func readConfig(v settings.Values) (config, error) {
	c := config{
		data: distinct(v.Texts("data")), sizes: distinct(v.Ints("m")), corruptions: distinct(v.Floats("corruption")),
		conv: !isDense(v), depth: v.Int("depth"),
		method: gp.Method(v.Text("method")), likelihood: gp.Likelihood(v.Text("likelihood")),
		delta: v.Float("delta"), seed: v.Uint64("seed"),
		runs: v.Int("runs"), width: cmp.Or(v.Int("width"), defaultUnits), epochs: v.Int("epochs"),
		optimizer: train.Optimizer(v.Text("optimizer")), rate: v.Float("rate"), fromPrior: v.Text("init") == "prior",
	}
	if c.conv {
		c.width = cmp.Or(v.Int("width"), defaultFilters)
	}
	c.design = experiment.ReadNetwork(v, model.Shape{}, c.width)
	c.request = dataset.Request{
		Path: v.Text("data-path"), Train: slices.Max(c.sizes), Test: v.Int("test"),
		// Nobody should have to count the rows of a small file before trying it.
		Shrink: v.Text("m") == defaultM,
		Random: v.Text("subset") == "random", Seed: c.seed,
		Label: v.Text("label"), Positive: v.Text("positive"), Ignore: v.Text("ignore"), Keep: v.Text("keep"),
		Categories: v.Text("categories"), Header: v.Text("header"),
		Scale: v.Text("scale"), Decimal: v.Text("decimal"),
	}
	if c.onCube() {
		target, err := boolfn.ParseTarget(v.Text("target"), 0)
		if err != nil {
			return c, err
		}
		c.request.Truth = target.String()
	}
	return c, c.check()
}

func (c config) check() error {
	points := len(c.data) * len(c.sizes) * len(c.corruptions)
	switch {
	case points > maxPoints:
		return invalid.Errorf("m", "the lists in data, m and corruption make %d points; use at most %d", points, maxPoints)
	case points*c.runs > maxTrainings:
		return invalid.Errorf("runs", "%d at each of %d points is too many; use at most %d", c.runs, points, maxTrainings/points)
	case c.conv && c.runs > 0 && c.width > maxFilters:
		return invalid.Errorf("width", "%d filters are too many; use 1 to %d with net=cnn", c.width, maxFilters)
	}
	return nil
}

func (c config) onCube() bool { return slices.Contains(c.data, dataset.Boolean) }

func distinct[T comparable](list []T) (unique []T) {
	for _, item := range list {
		if !slices.Contains(unique, item) {
			unique = append(unique, item)
		}
	}
	return unique
}

func (c config) net(s dataset.Shape) model.Design {
	c.design.Inputs.Shape = model.Shape(s)
	return c.design
}

func (c config) kernel(s dataset.Shape) gp.Kernel { return gp.Kernel(c.net(s).Spec()) }

// plan returns how to train on rows of that shape. All points start from the same weights for a given run.
func (c config) plan(s dataset.Shape, run int) train.Plan {
	return train.Plan{
		Net: c.net(s).Spec(), Optimizer: c.optimizer, FromPrior: c.fromPrior, Rate: cmp.Or(c.rate, c.usualRate(s)), Batch: batchSize,
		MaxEpochs: c.epochs, Seed: c.seed, Run: uint64(run),
	}
}

func (c config) usualRate(s dataset.Shape) float64 {
	switch {
	case c.optimizer == train.Adam:
		return 0.001
	case s.Size() > 1024:
		// The inputs are not centred, so the largest stable step shrinks as they grow.
		return 0.02
	}
	return 0.1
}
