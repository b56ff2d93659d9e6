package agreement

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"simbias/core/experiment"
	"simbias/core/figure"
	"simbias/core/gp"
	"simbias/core/numeral"
)

const gapHelp = "The mean of |ln frequency - ln P| over the plotted points. 0 is perfect agreement, and 0.7 is a factor of two."

func (r *run) View() experiment.View {
	comparisons := r.comparisons()
	v := experiment.View{
		Status: "Drawing networks", Unit: "draws",
		Figures: []figure.Figure{r.scatter(comparisons), gapFigure(comparisons)},
		Notes: []string{fmt.Sprintf("A labelling is plotted once it has been seen %d times, and the rarer ones are thinned. "+
			"That favours lucky ones, so the lowest points sit a little high.", fewest)},
	}
	if r.method != gp.Exact {
		v.Notes = append(v.Notes, fmt.Sprintf("Part of the gap is the error of method %s, not of the Gaussian process. Method exact removes it.", r.method))
	}
	table := experiment.Table{Title: "Agreement at each width", Columns: []string{"Width", "Draws", "Points", "Gap (nats)", "r on logarithms"}}
	for _, c := range comparisons {
		v.Count += c.Draws
		table.Rows = append(table.Rows, []string{fmt.Sprint(c.Width), numeral.Whole(c.Draws), fmt.Sprint(len(c.Points)), optional(c.Gap), optional(c.RLog)})
		if len(v.Stats) < 4 {
			v.Stats = append(v.Stats, experiment.Stat{Label: fmt.Sprintf("Gap at width %d", c.Width), Value: optional(c.Gap), Help: gapHelp})
		}
		if c.Failed > 0 {
			v.Notes = append(v.Notes, fmt.Sprintf("At width %d, %d labellings have no probability and are left out: %s.", c.Width, c.Failed, c.Problem))
		} else if r.done && len(c.Points) == 0 {
			v.Notes = append(v.Notes, fmt.Sprintf("At width %d no labelling was seen %d times. Try more draws, or fewer inputs.", c.Width, fewest))
		}
	}
	v.Tables = []experiment.Table{table}
	v.Progress = 0.99 * float64(v.Count) / float64(r.draws) / float64(len(r.samples))
	if r.done {
		v.Progress, v.Status = 1, "Compared"
	}
	if r.set.Len() > 0 {
		gallery := experiment.Gallery{Title: "The images", Help: "A labelling gives each of these a 0 or a 1, in this order."}
		for i := range r.set.Len() {
			gallery.Pictures = append(gallery.Pictures, experiment.Picture{
				Pixels: r.set.Pixels(i), Width: r.set.Shape.Width, Channels: r.set.Shape.Channels,
				Caption: fmt.Sprint(i + 1), Detail: fmt.Sprintf("Image %d", i+1),
			})
		}
		v.Galleries = []experiment.Gallery{gallery}
	}
	return v
}

func optional(x *float64) string {
	if x == nil {
		return "none"
	}
	return fmt.Sprintf("%.3f", *x)
}

func (r *run) scatter(comparisons []comparison) figure.Figure {
	lowest := 1 / float64(r.draws)
	f := figure.Figure{
		ID: "scatter", Tab: "Frequencies", Title: "Real networks against the Gaussian process",
		Caption: "Each point is one way to label the inputs. On the diagonal, finite networks give it exactly as often as the infinitely wide one predicts.",
		X:       figure.Axis{Label: fmt.Sprintf("GP probability (%s)", r.method), Log: true, Min: fewest * lowest, Max: 1, Help: "The probability of the labelling at infinite width."},
		Y:       figure.Axis{Label: "Sampled frequency", Log: true, Min: fewest * lowest, Max: 1, Help: "The share of the drawn networks that gave the labelling."},
		Series: []figure.Series{{
			Name: "Perfect agreement", Mark: figure.Dashed, Color: figure.Neutral, Guide: true,
			Points: []figure.Point{{X: lowest, Y: lowest}, {X: 1, Y: 1}},
		}},
	}
	for i, c := range comparisons {
		s := figure.Series{Name: fmt.Sprintf("Width %d", c.Width), Mark: figure.Dots, Color: i}
		for _, p := range c.Points {
			dot := figure.Point{X: math.Exp(p.LogP), Y: p.Frequency, Label: "seen " + numeral.Whole(p.Count) + " times"}
			if len(p.Function) <= 32 {
				dot.Label = p.Function + ", " + dot.Label
			}
			s.Points = append(s.Points, dot)
		}
		f.Series = append(f.Series, s)
	}
	return f
}

func gapFigure(comparisons []comparison) figure.Figure {
	s := figure.Series{Name: "Gap", Mark: figure.LineDots}
	for _, c := range comparisons {
		if c.Gap != nil {
			s.Points = append(s.Points, figure.Point{X: float64(c.Width), Y: *c.Gap, Label: fmt.Sprintf("%d labellings", len(c.Points))})
		}
	}
	slices.SortStableFunc(s.Points, func(a, b figure.Point) int { return cmp.Compare(a.X, b.X) })
	return figure.Figure{
		ID: "gap", Tab: "By width", Title: "The gap against width",
		Caption: "How far the sampled frequencies are from the GP's probabilities. Sampling noise and the method's own error keep it above 0 at any width.",
		X:       figure.Axis{Label: "Width", Log: true, Help: "The units in each hidden layer."},
		Y:       figure.Axis{Label: "Gap (nats)", Max: 0.1, Help: gapHelp},
		Series:  []figure.Series{s},
	}
}
