package globe

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"simbias/core/boolfn"
	"simbias/core/complexity"
	"simbias/core/experiment"
	"simbias/core/figure"
	"simbias/core/numeral"
	"simbias/core/sphere"
	"simbias/internal/job"
)

// Inspect tells of the network at a place, or of a function and a place that has it. It asks no worker, so it keeps up with the pointer.
func (r *run) Inspect(_ *job.Context, subject string) (in experiment.Inspection, err error) {
	address, isPlace := strings.CutPrefix(subject, "@")
	if !isPlace {
		address = ""
		f, err := boolfn.ParseTarget(subject, r.Net.Inputs.Len())
		if err != nil {
			return in, err
		}
		if in.Function = f.String(); r.find(in.Function) > 0 && r.atlas.finished() {
			if p, ok := r.atlas.somewhere(r.find(in.Function)); ok {
				address = p.Text(experiment.MaxZoom)
			}
		}
	}
	if p, err := sphere.Parse(address); err == nil {
		in.Network, in.Address = r.specimen(p), address
		if id := r.atlas.at(p); isPlace && in.Network.W == nil && id > 0 {
			in.Function = r.atlas.table(id).String()
		} else if isPlace {
			in.Function = in.Network.Function()
		}
	}
	if in.Function == "" {
		return in, errors.New("this place has not been computed yet")
	}
	f := boolfn.FromFunc(r.length(), func(i int) bool { return in.Function[i] == '1' })
	in.Stats = []experiment.Stat{
		{Label: "Share of this globe", Value: r.shareOf(f.Words()), Help: "The share of the sphere's area on which the network computes this function."},
		{Label: "Complexity (LZ)", Value: numeral.Number(complexity.LZ(f)), Help: "About how many bits it takes to describe the function's table."},
	}
	if fits, mistakes := r.lesson.judge(f.Words()); len(r.lesson.shown) > 0 {
		in.Stats = append(in.Stats,
			experiment.Stat{Label: "Fits the examples", Value: map[bool]string{true: "yes", false: "no"}[fits]},
			experiment.Stat{Label: "Unseen inputs wrong", Value: fmt.Sprint(mistakes, " of ", r.lesson.unseen())})
	}
	if f.Inputs() <= maxFormulaInputs {
		in.Formula = complexity.Minimise(f).Formula
	}
	for _, plot := range []figure.Figure{r.dartsFigure(), r.areasFigure(r.result()), r.descentsFigure()} {
		points := plot.Series[len(plot.Series)-1].Points
		if i := slices.IndexFunc(points, func(p figure.Point) bool { return p.Function == in.Function }); i >= 0 {
			in.Places = append(in.Places, experiment.Place{Figure: plot.ID, Point: points[i]})
		}
	}
	return in, nil
}
