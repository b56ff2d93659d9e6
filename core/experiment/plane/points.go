package plane

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"simbias/core/dataset"
	"simbias/core/experiment"
	"simbias/core/experiment/reading"
	"simbias/core/figure"
	"simbias/core/invalid"
	"simbias/core/train"
	"simbias/internal/job"
)

// A pattern labels random points. It is plain data.
type pattern struct {
	name       string
	corruption float64
	seed       uint64
}

var rules = map[string]func(x, y float64) bool{
	"line":   func(x, y float64) bool { return y > -0.7*x },
	"disc":   func(x, y float64) bool { return math.Hypot(x, y) < 0.7 },
	"xor":    func(x, y float64) bool { return x*y > 0 },
	"spiral": func(x, y float64) bool { return math.Sin(math.Atan2(y, x)+5*math.Hypot(x, y)) > 0 },
	"coins":  nil,
}

func patternNames() []string { return slices.Sorted(maps.Keys(rules)) }

// dots returns the start of a stream of independent points: 0 for training, and 1 for fresh ones.
func (p pattern) dots(stream uint64, count int) []figure.Dot {
	random, dots := rand.New(rand.NewPCG(p.seed, (stream+1)*0x9e3779b97f4a7c15)), make([]figure.Dot, count)
	for i := range dots {
		d := figure.Dot{X: experiment.Snap(2*random.Float64() - 1), Y: experiment.Snap(2*random.Float64() - 1), Label: random.IntN(2) == 1}
		if rule := rules[p.name]; random.Float64() >= p.corruption && rule != nil {
			d.Label = rule(d.X, d.Y)
		}
		dots[i] = d
	}
	return dots
}

// freshPoints is the size of the set on which a pattern's errors are measured.
const freshPoints = 1000

func (p pattern) fresh() train.Examples {
	if p.name == "" {
		return train.Examples{}
	}
	return examples(p.dots(1, freshPoints))
}

func examples(dots []figure.Dot) (e train.Examples) {
	for _, d := range dots {
		e.X, e.Y = append(e.X, float32(d.X), float32(d.Y)), append(e.Y, d.Label)
	}
	return e
}

// readFile takes the points from a user's table, and moves them into the square if they are not there.
func (r *run) readFile(c *job.Context) (err error) {
	v := r.values
	request := dataset.Request{
		Name: dataset.File, Path: v.Text(experiment.DataPath.Name), Train: experiment.MaxPoints, Test: experiment.MaxPoints, Shrink: true, Pooled: true, Random: true, Seed: r.seed, Scale: "none",
		Label: v.Text("label"), Positive: v.Text("positive"), Ignore: v.Text("ignore"), Keep: v.Text("keep"), Header: v.Text("header"), Decimal: v.Text("decimal"),
		Categories: dataset.Categories[0],
	}
	var data *dataset.Data
	if c.Unlocked(func() { data, err = dataset.Load(r.env.Assets, r.env.Files, request) }); err != nil {
		return err
	}
	// The plane has no use for a test set, so its rows are points too.
	set := data.Train
	set.X, set.Labels, set.Origin = slices.Concat(set.X, data.Test.X), slices.Concat(set.Labels, data.Test.Labels), slices.Concat(set.Origin, data.Test.Origin)
	data.Facts = slices.DeleteFunc(data.Facts, func(f dataset.Fact) bool { return f.Name == "Scaling" })
	about := data.Describe()
	if set.Shape.Size() != 2 {
		return invalid.Errorf(experiment.DataPath.Name, "the plane needs two features and a label, and this file has %s. %s Name the others in ignore, or use the bound experiment.", set.Shape, about)
	}
	if r.reading = data.Notes; data.Reading != nil {
		r.reading = append(reading.Warnings(data.Reading, v), r.reading...)
	}
	c.Announce(about + " Label 1 is blue. The first feature runs across, and the second up.")
	order := make([]int, min(set.Len(), experiment.MaxPoints))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return set.Origin[a] - set.Origin[b] })
	var columns [2][]float64
	for _, i := range order {
		columns[0], columns[1] = append(columns[0], float64(set.Row(i)[0])), append(columns[1], float64(set.Row(i)[1]))
	}
	if all := slices.Concat(columns[:]...); max(slices.Max(all), -slices.Min(all)) > 1 {
		r.reading = append(r.reading, "Each feature was shifted and scaled to fit the square.")
		for _, column := range columns {
			low, high := slices.Min(column), slices.Max(column)
			for i, x := range column {
				column[i] = 0.95 * (2*x - low - high) / max(high-low, 1e-300)
			}
		}
	}
	if len(order) < set.Len() {
		r.reading = append(r.reading, fmt.Sprintf("The plane takes at most %d points, so these are picked at random from the file.", experiment.MaxPoints))
	}
	dots := make([]figure.Dot, len(order))
	for at, i := range order {
		dots[at] = figure.Dot{X: experiment.Snap(columns[0][at]), Y: experiment.Snap(columns[1][at]), Label: set.Labels[i] == 1}
	}
	r.dots, r.read = dots, true
	return nil
}
