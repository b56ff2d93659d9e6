package bound

import (
	"fmt"
	"math"
	"slices"

	"simbias/core/experiment"
	"simbias/core/figure"
	"simbias/core/numeral"
)

// published returns the paper's result for the same network, data, m and corruption, if it has one.
func (r *run) published(p *point) (paperPoint, bool) {
	at := slices.IndexFunc(paperPoints(), func(q paperPoint) bool {
		return q.conv == r.conv && q.data == p.source.request.Name && q.m == p.m && q.corruption == p.corruption
	})
	return paperPoints()[max(at, 0)], at >= 0
}

// isTable1 reports whether the run is a row of the paper's Table 1, which has one point for each data set.
func (r *run) isTable1() bool {
	return !slices.ContainsFunc(r.points(), func(p *point) bool {
		_, ok := r.published(p)
		return !ok || p.m != paperM || p.corruption != 0
	})
}

func (r *run) table1Figure() figure.Figure {
	f := figure.Figure{
		ID: "paper", Tab: "With the paper", Title: "Table 1: " + r.netName() + ", m = " + whole(paperM), Y: errorAxis,
		X:       figure.Axis{Label: "Data", Help: "The set of images. Classes 5 to 9 have label 1.", Min: -0.5, Max: float64(len(r.sources)) - 0.5},
		Caption: "Filled points are computed here. Hollow ones are quoted from Valle-Pérez, Camargo and Louis (2019).",
		Series: []figure.Series{
			{Name: "Bound", Mark: figure.Dots}, {Name: "Paper: Bound", Mark: figure.Rings},
			{Name: "True error", Mark: figure.Dots, Color: 1}, {Name: "Paper: Trained", Mark: figure.Rings, Color: 2},
			{Name: "Trained networks", Mark: figure.Dots, Color: 2},
		},
	}
	f.Y.Max = 0.25
	for i, p := range r.points() {
		f.X.Names = append(f.X.Names, p.source.title())
		paper, _ := r.published(p)
		quoted := func(y float64) quantity {
			return func(*point) (figure.Point, bool) { return figure.Point{Y: y}, !math.IsNaN(y) }
		}
		for s, of := range []quantity{boundOf, quoted(paper.bound), gibbsErrorOf, quoted(paper.testError), trainedErrorOf} {
			if y, ok := of(p); ok {
				y.X, y.Label = float64(i)+[]float64{-0.06, 0.06}[s%2], p.String()+y.Label
				f.Series[s].Points = append(f.Series[s].Points, y)
			}
		}
	}
	if r.runs == 0 {
		f.Series = f.Series[:4]
	}
	return f
}

// paperTable sets the points of the paper's size beside its figures, from before they are computed.
func (r *run) paperTable() experiment.Table {
	t := experiment.Table{
		Title:   "Beside the paper, at m = " + whole(paperM),
		Columns: []string{"Data", "Corruption", "ln P(U)", "The paper's", "Bound", "The paper's", "The paper's trained error"},
	}
	for _, p := range r.points() {
		if paper, ok := r.published(p); ok && p.m == paperM {
			logPU := unknown
			if p.fit != nil {
				logPU = r.logPUText(p)
			}
			t.Rows = append(t.Rows, []string{
				p.source.title(), numeral.Number(p.corruption), logPU, fmt.Sprintf("%.1f", paper.logPU),
				share(p.bound, p.hasBound()), share(paper.bound, true), share(paper.testError, !math.IsNaN(paper.testError)),
			})
		}
	}
	return t
}
