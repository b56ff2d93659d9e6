package probability

import (
	"fmt"
	"math"
	"slices"

	"simbias/core/experiment"
	"simbias/core/figure"
	"simbias/core/gp"
	"simbias/core/numeral"
)

var about = map[gp.Method]struct{ name, kind string }{
	gp.EP:          {"EP", "approximation (the paper's choice)"},
	gp.Laplace:     {"Laplace", "approximation"},
	gp.Variational: {"Variational", "lower bound"},
	gp.Exact:       {"Exact", "Monte Carlo, ± one standard error"},
}

func (r *run) View() experiment.View {
	estimates := r.estimates()
	picture := experiment.Picture{Function: r.target.String(), Detail: fmt.Sprintf("1 on %d of its %d inputs", r.target.Ones(), r.target.Len())}
	v := experiment.View{
		Status:    "Computed",
		Figures:   []figure.Figure{r.sideBySide(estimates)},
		Galleries: []experiment.Gallery{{Title: "Truth table", Help: "Each square is the output on one input.", Pictures: []experiment.Picture{picture}}},
		Notes:     []string{"These are probabilities for an infinitely wide network with Gaussian weights."},
	}
	for _, share := range r.shares {
		v.Progress += share / float64(len(r.shares))
	}
	if waiting := slices.Index(r.answers, nil); waiting >= 0 {
		v.Status = "Computing: " + about[r.methods[waiting]].name
	}
	table := experiment.Table{Title: "The methods", Columns: []string{"Method", "ln P", "P", "Kind"}}
	for _, e := range estimates {
		method := about[e.Method]
		if e.LogP == nil {
			table.Rows = append(table.Rows, []string{method.name, "none", "none", method.kind})
			v.Notes = append(v.Notes, "No figure: "+e.Problem+".")
			continue
		}
		table.Rows = append(table.Rows, []string{method.name, e.text(), power(*e.LogP), method.kind})
		if e.Method == r.methods[0] {
			v.Stats = []experiment.Stat{
				{Label: "ln P", Value: e.text(), Help: "The natural logarithm of the probability. " + method.name + ": " + method.kind + "."},
				{Label: "Probability", Value: power(*e.LogP), Help: "The chance that a random network computes exactly this function."},
				{Label: "Against no bias", Value: "× " + power(*e.LogP-r.unbiased()), Help: "How many times as likely it is as under a prior that treats all functions alike."},
			}
		}
	}
	if len(table.Rows) > 0 {
		v.Tables = []experiment.Table{table}
	}
	switch {
	case len(r.methods) == 1:
		v.Notes = append(v.Notes, fmt.Sprintf("Only the chosen method runs on a truth table of more than %d bits.", gp.MaxExact))
	case r.likelihood == gp.Step:
		v.Notes = append(v.Notes, "Laplace and variational need a smooth likelihood. They treat a little of the kernel's variance as noise, which smooths the step and leaves P unchanged.")
	}
	return v
}

// unbiased is ln P under a prior that treats all functions alike.
func (r *run) unbiased() float64 { return -float64(r.target.Len()) * math.Ln2 }

func (r *run) sideBySide(estimates []estimate) figure.Figure {
	f := figure.Figure{
		ID: "methods", Tab: "Methods", Title: "Four ways to the same probability",
		Caption: fmt.Sprintf("Exact is Monte Carlo, with a bar of two standard errors; the others approximate it. With no bias, ln P would be %.1f.", r.unbiased()),
		X:       figure.Axis{Label: "Method", Min: -0.5, Max: float64(len(gp.Methods)) - 0.5, Help: "How the probability was computed."},
		Y:       figure.Axis{Label: "ln P(f)", Help: "The natural logarithm of the function's probability: higher is likelier."},
	}
	for _, method := range gp.Methods {
		f.X.Names = append(f.X.Names, about[method].name)
	}
	approximate := figure.Series{Name: "Approximations", Mark: figure.Dots}
	exact := figure.Series{Name: "Exact, by Monte Carlo", Mark: figure.Dots, Color: 1}
	level := figure.Series{Mark: figure.Dashed, Color: figure.Neutral, Guide: true}
	for _, e := range estimates {
		if e.LogP == nil {
			continue
		}
		p := figure.Point{X: float64(slices.Index(gp.Methods, e.Method)), Y: *e.LogP, Label: about[e.Method].name + ": " + e.text()}
		if e.StandardError == nil {
			approximate.Points = append(approximate.Points, p)
			continue
		}
		p.Low, p.High = p.Y-2**e.StandardError, p.Y+2**e.StandardError
		exact.Points = append(exact.Points, p)
		level.Points = []figure.Point{{X: f.X.Min, Y: p.Y}, {X: f.X.Max, Y: p.Y}}
	}
	f.Series = []figure.Series{level, approximate, exact}
	return f
}

func (e estimate) text() string {
	if e.StandardError != nil {
		return fmt.Sprintf("%.3f ± %.3f", *e.LogP, *e.StandardError)
	}
	return fmt.Sprintf("%.3f", *e.LogP)
}

// power writes e^x, which may be far outside the range of a float64.
func power(x float64) string {
	if math.Abs(x) < 700 {
		return numeral.Digits(math.Exp(x), 2)
	}
	return fmt.Sprintf("10^%.0f", x/math.Ln10)
}
