package csr

import (
	"fmt"
	"math"

	"simbias/core/dataset"
	"simbias/core/experiment"
	"simbias/core/experiment/training"
	"simbias/core/figure"
	"simbias/core/numeral"
)

// A result correlates ln P with the critical sample ratio, and with entropy. Either is null where it is not defined.
type result struct {
	Points   []point  `json:"points"`
	R        *float64 `json:"r"`
	REntropy *float64 `json:"r_entropy"`
	Failed   int      `json:"failed"`
}

func csrOf(p point) float64     { return p.CSR }
func entropyOf(p point) float64 { return p.Entropy }

func (r *run) correlation(measure func(point) float64) *float64 {
	var x, y []float64
	for _, p := range r.points {
		x, y = append(x, measure(p)), append(y, p.LogP)
	}
	return training.Correlation(x, y)
}

func (r *run) Result() any {
	return result{append([]point{}, r.points...), r.correlation(csrOf), r.correlation(entropyOf), len(r.failures)}
}

func (r *run) View() experiment.View {
	constant, saturated := 0, 0
	for _, p := range r.points {
		if p.Ones == 0 || p.Ones == r.m {
			constant++
		}
		if p.CSR >= 0.95 {
			saturated++
		}
	}
	view := experiment.View{
		Progress: min(1, r.work/r.totalSeconds()), Status: r.status, Count: uint64(len(r.points) + len(r.failures)), Unit: "networks",
		Stats: []experiment.Stat{
			{Label: "Correlation with CSR", Value: training.Written(r.correlation(csrOf)), Help: "Pearson's r between ln P and the critical sample ratio."},
			{Label: "Correlation with entropy", Value: training.Written(r.correlation(entropyOf)), Help: "Pearson's r between ln P and the entropy of the labels."},
			{Label: "Constant labellings", Value: fmt.Sprintf("%d of %d", constant, len(r.points)), Help: "The networks that gave every image the same label."},
		},
		Figures: []figure.Figure{
			r.scatter("csr", "CSR", csrOf, figure.Axis{
				Label: "Critical sample ratio, within ±" + numeral.Number(r.radius), Max: 0.1,
				Help: "The share of images whose label a search can flip by moving no pixel more than " + numeral.Number(r.radius) + ".",
			}),
			r.scatter("entropy", "Entropy", entropyOf, figure.Axis{
				Label: "Entropy of the labels (bits)", Max: 1,
				Help: "How evenly the labels split: 0 if all are equal, 1 if half are ones.",
			}),
		},
		Notes: []string{fmt.Sprintf("ln P is an EP estimate for infinitely many filters, while these networks have %d. "+
			"The search for a flip takes 20 gradient steps and can miss one, so the critical sample ratio is a lower bound.", r.cnn.Net.Layers[0].Units)},
	}
	if 4*saturated > len(r.points) {
		view.Notes = append(view.Notes, experiment.Advise(fmt.Sprintf("For %d of %d networks nearly every label can be flipped, so the ratio cannot tell them apart", saturated, len(r.points)),
			r.settings, "whiten=on init=keras", fmt.Sprintf("radius=%.2g", r.radius/6))+".")
	}
	if r.cnn.Keras {
		view.Notes = append(view.Notes, "The networks start as in Keras, and many are constant. ln P is that of the Gaussian process with σw and σb, as in the paper.")
	}
	if len(r.failures) > 0 {
		view.Notes = append(view.Notes, fmt.Sprintf("Networks left out: %d (%s).", len(r.failures), r.failures[0]))
	}
	return view
}

func (r *run) scatter(id, tab string, measure func(point) float64, x figure.Axis) figure.Figure {
	dots := figure.Series{Name: "Random CNNs", Mark: figure.Dots}
	for _, p := range r.points {
		dots.Points = append(dots.Points, figure.Point{X: measure(p), Y: p.LogP, Label: fmt.Sprintf("labels %d of %d images 1", p.Ones, r.m)})
	}
	images := dataset.Title(r.request.Name)
	if r.whiten {
		images = "whitened " + images
	}
	unbiased := -float64(r.m) * math.Ln2
	return figure.Figure{
		ID: id, Tab: tab, Title: fmt.Sprintf("Random CNNs on %s %s images", numeral.Whole(uint64(r.m)), images),
		Caption: "Each point is one untrained network's labelling of the images. The simpler the labelling, the more probable it is.",
		X:       x,
		Y:       figure.Axis{Label: "ln P of the labelling", Help: "The log-probability that an infinitely wide random CNN gives exactly these labels.", Min: unbiased},
		Series: []figure.Series{
			{Name: "Without any bias", Mark: figure.Dashed, Color: figure.Neutral, Guide: true, Points: []figure.Point{{Y: unbiased}, {X: 1, Y: unbiased}}},
			dots,
		},
	}
}
