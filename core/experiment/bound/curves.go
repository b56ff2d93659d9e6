package bound

import (
	"fmt"
	"slices"
	"strings"

	"simbias/core/figure"
	"simbias/core/numeral"
	"simbias/core/train"
)

// Limits on what the training figure draws.
const (
	maxCurves      = 60
	maxCurvePoints = 2000
)

// trainingFigure draws the training error of the networks. A few points each get a colour; many share their data set's.
func (r *run) trainingFigure() figure.Figure {
	f := figure.Figure{
		ID: "training", Tab: "Training", Title: "Training until every example is right",
		Caption: "Each line is one network. Fitting the training set says nothing by itself: the test errors tell the lines apart.",
		X:       figure.Axis{Label: "Epoch", Help: "The number of passes over the training set.", Log: true, Min: 1, Max: 10},
		Y:       figure.Axis{Label: "Training error", Help: "The share of training examples that were wrong as the epoch came to them.", Max: 0.5},
	}
	if r.runs == 0 {
		f.Caption = "No network is trained in this run. Raise “Networks to train” (the key runs) above 0."
		return f
	}
	points := r.points()
	points = points[:min(len(points), maxCurves)]
	runs := max(1, min(r.runs, 12/len(points)))
	for i, p := range points {
		for number, t := range p.trials[:runs] {
			s := figure.Series{Mark: figure.Line, Color: i, Points: curvePoints(p, number, t, maxCurvePoints/(runs*len(points)))}
			switch {
			case len(points) > maxTracks:
				if s.Color = slices.Index(r.sources, p.source); number == 0 && p == p.source.points[0] {
					s.Name = p.source.title()
				}
			case number == 0:
				s.Name = r.curveName(p)
			}
			f.Series = append(f.Series, s)
		}
	}
	if shown, all := len(f.Series), len(r.points())*r.runs; shown < all {
		f.Caption += fmt.Sprintf(" %d of the %s networks are shown.", shown, whole(all))
	}
	return f
}

// curvePoints thins a curve to about that many points, and keeps its end.
func curvePoints(p *point, number int, t trial, most int) (points []figure.Point) {
	stride := 1 + len(t.curve)/most
	for i, e := range t.curve {
		if i%stride == 0 || i == len(t.curve)-1 {
			points = append(points, figure.Point{X: float64(e.Number), Y: e.Error})
		}
	}
	if t.done && len(points) > 0 {
		end := &points[len(points)-1]
		ending := map[train.Outcome]string{train.Fitted: "fitted", train.DidNotFit: "did not fit", train.Diverged: "diverged"}
		end.Label = fmt.Sprintf("%s: network %d %s", p, number+1, ending[t.outcome])
		if t.outcome == train.Fitted {
			end.Y = 0 // the epoch's mean still counts the mistakes that it went on to mend
		}
	}
	return points
}

func (r *run) curveName(p *point) string {
	var parts []string
	if len(r.sources) > 1 {
		parts = append(parts, p.source.title())
	}
	if len(r.sizes) > 1 {
		parts = append(parts, "m = "+whole(p.m))
	}
	switch {
	case len(parts) > 0 && len(r.corruptions) == 1:
	case p.corruption == 0:
		parts = append(parts, "true labels")
	case p.corruption == 1:
		parts = append(parts, "random labels")
	default:
		parts = append(parts, "corruption "+numeral.Number(p.corruption))
	}
	name := strings.Join(parts, ", ")
	if !strings.HasPrefix(name, "m =") {
		name = strings.ToUpper(name[:1]) + name[1:]
	}
	if t := p.trained(); t.measured {
		name += fmt.Sprintf(": test error %.2f", t.mean)
	} else if t.finished > 0 && t.fitted == 0 {
		name += ": not fitted"
	}
	return name
}
