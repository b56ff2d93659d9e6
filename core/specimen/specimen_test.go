package specimen

import (
	"strings"
	"testing"

	"simbias/core/figure"
	"simbias/core/model"
)

func design(inputs int, hidden ...int) model.Design {
	return model.Design{Inputs: model.Domain{Shape: model.Flat(inputs)}, Hidden: hidden, Activation: "relu", SigmaW: 1, SigmaB: 1}
}

// and is x1 + x2 - 1.5.
var and = New("", design(2).Spec(), 0, func(n *model.Network) { copy(n.W, []float32{1, 1, -1.5}) })

func probed(s *Specimen, p Probe) *figure.Network { return new(Bench).Figure(s, p).Picture.Network }

func TestAWeightKeepsTheFunctionWithinItsRange(t *testing.T) {
	n := probed(and, Probe{Input: 3, Weight: 0})
	if n.Function != "0001" || !strings.Contains(n.Sweep.Text, "from about 0.5 to 1.5") || !strings.Contains(n.Lines[0], "Input 1 1 gives 0.5") {
		t.Errorf("got %s, %q and %q", n.Function, n.Sweep.Text, n.Lines)
	}
	if n = probed(and, Probe{Input: -1, Weight: 0, Value: 2, Moved: true}); n.Function != "0101" || n.Before != "0001" || !strings.HasPrefix(n.Heading, "1 of 4") {
		t.Errorf("moved, it gives %s under %q", n.Function, n.Heading)
	}
}

func TestSmallNoiseKeepsTheFunctionAndLargeNoiseDoesNot(t *testing.T) {
	var b Bench
	for noise, kept := range map[float64]bool{0.01: true, 1: false} {
		line := b.Figure(and, Probe{Input: -1, Weight: -1, Noise: noise}).Picture.Network.Lines[0]
		if strings.Contains(line, "100 keep") != kept {
			t.Errorf("noise %v: %s", noise, line)
		}
	}
}

func TestEveryKindOfNetworkIsDrawnAndEveryPartCanBeHit(t *testing.T) {
	linked, transformer, table := design(3, 5, 5, 5), design(3, 4), design(12)
	linked.Residual, linked.Norm, transformer.Net, table.Net = true, true, "transformer", "table"
	for _, d := range []model.Design{design(1), design(7, 40, 40), design(4, 1024), linked, transformer, table} {
		s := New("", d.Spec(), 0, func(n *model.Network) { n.Fill(func(model.Block) float32 { return 0.3 }) })
		f := new(Bench).Figure(s, Probe{Input: 1, Weight: 1, Noise: 0.1})
		for _, style := range []figure.Style{figure.Slide, {Width: 320, Height: 340, TextSize: 13}} {
			weights, inputs, diagram := map[int]bool{}, map[int]bool{}, f.Picture.Network.Diagram(style)
			for at := range 2500 {
				p := figure.XY{X: style.Width * float64(at%50) / 50, Y: style.Height * float64(at/50) / 50}
				weights[diagram.WeightAt(p)], inputs[diagram.InputAt(p)] = true, true
			}
			if svg := string(f.SVG(style, "")); strings.Contains(svg, "NaN") || len(weights) < 3 || len(inputs) < 3 || weights[len(s.W)] {
				t.Errorf("%+v: %d weights and %d inputs can be hit", d, len(weights)-1, len(inputs)-1)
			}
		}
	}
	if s := New("", design(12, 1024, 1024).Spec(), 0, nil); !strings.Contains(probed(s, Untouched).Heading, "too large") {
		t.Error("a huge network is not refused")
	}
}
