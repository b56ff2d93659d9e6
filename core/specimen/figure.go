package specimen

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"simbias/core/figure"
	"simbias/core/numeral"
	"simbias/core/vec"
)

// ID is that of a specimen's figure.
const ID = "network"

// A Probe is what the user does to a specimen. Numbers that the network does not have are ignored.
type Probe struct {
	// Input is the one to light and Weight the one to follow, or -1.
	Input, Weight int
	// Value, if Moved, is the weight's, and Noise is added to all weights. Both are in units of a weight's usual size.
	Value, Noise float64
	Moved        bool
}

// Untouched is the probe that does nothing.
var Untouched = Probe{Input: -1, Weight: -1}

// Reach is how far a weight can be moved from 0.
const Reach = 5

// Outline is the figure's text, which is all that is needed until it is shown.
func (s *Specimen) Outline() figure.Figure {
	title := s.Title
	if title == "" {
		title = "One network"
	}
	return figure.Figure{
		ID: ID, Tab: "Network", Title: title,
		Caption: "Each line or tile is a weight: blue is positive, orange is negative, and stronger is larger. Point at the function to follow one input through the network.",
		X:       figure.Axis{Label: "Weight number", Help: "The weights in order, from the inputs to the output."},
		Y:       figure.Axis{Label: "Value", Help: "What a unit multiplies that input by."},
	}
}

// A Bench draws specimens, and remembers what was slow to find out about the last.
type Bench struct {
	last          *Specimen
	swept, shaken Probe
	sweep         []string
	survival      string
}

// Figure draws the specimen as the probe leaves it.
func (b *Bench) Figure(s *Specimen, p Probe) figure.Figure {
	f, picture := s.Outline(), &figure.Network{Heading: s.Missing, Input: -1, Weight: -1}
	if f.Picture = (&figure.Picture{Network: picture}); s.W == nil {
		return f
	}
	if b.last == nil || !slices.Equal(b.last.W, s.W) || !reflect.DeepEqual(b.last.Spec, s.Spec) {
		*b = Bench{}
	}
	b.last = s
	r, units := s.runner(), s.units()
	picture.Before, picture.Side, picture.Heading = r.function(), s.Side, "Its function"
	picture.Sweep.Text = "Drag a weight to see how far it can go before the function changes."
	if p.Noise > 0 {
		picture.Lines = append(picture.Lines, b.shake(r, units, p.Noise, picture.Before))
	}
	if p.Weight >= 0 && p.Weight < len(r.W) {
		picture.Weight, picture.Sweep = p.Weight, b.follow(r, units[p.Weight], p)
	}
	picture.Function = r.function()
	if changed := differences(picture.Before, picture.Function); changed > 0 {
		picture.Heading = fmt.Sprintf("%s of %s outputs changed", numeral.Whole(uint64(changed)), numeral.Whole(uint64(len(picture.Function))))
	}
	picture.Matrices, picture.Inputs = s.matrices(r.W, units), s.inputNames()
	if n := s.Spec.Inputs.Len(); p.Input >= 0 && p.Input < len(picture.Function) {
		x := r.inputs[p.Input*n:][:n]
		values := r.Trace(x)
		picture.Input, picture.Lines = p.Input, append([]string{describe(x, values[len(values)-1][0])}, picture.Lines...)
		if _, ok := s.Spec.Stack(); ok {
			picture.Values = relative(values)
		}
	} else if s.Side == 0 && p.Noise == 0 {
		picture.Lines = []string{"One cell for each setting of the inputs. It is blue where the answer is 1."}
		if stack, _ := s.Spec.Stack(); stack.Residual {
			picture.Lines = append(picture.Lines, "Residual links have no weights, and are not drawn.")
		}
		if len(picture.Matrices) > 1 && picture.Matrices[0].Apart {
			picture.Lines = []string{"The blocks are the two embeddings; Q, K, V, O and two layers for each stage; and the output."}
		}
	}
	f.Series = s.series(r.W)
	return f
}

// Thumbnail is the units and weights alone.
func (s *Specimen) Thumbnail() figure.Figure {
	f, picture := s.Outline(), &figure.Network{Heading: s.Missing, Input: -1, Weight: -1, Small: true}
	if f.Picture = (&figure.Picture{Network: picture}); s.W != nil {
		picture.Matrices = s.matrices(s.W, s.units())
	}
	return f
}

// tries is how many variants of the network can be run in a moment.
func (s *Specimen) tries(most int) int { return max(10, min(most, int(40e6/s.products()))) }

// shake leaves noise on the weights, and says how well the function survives such noise.
func (b *Bench) shake(r runner, units []float32, noise float64, before string) string {
	normals := make([]float32, len(r.W))
	add := func(copyNumber int) {
		vec.Normals(normals, 1, uint64(copyNumber))
		for i, w := range b.last.W {
			r.W[i] = w + float32(float32(noise)*units[i]*normals[i])
		}
	}
	if b.shaken.Noise != noise {
		copies, same, changed := b.last.tries(100), 0, 0
		for i := range copies {
			add(i)
			wrong := differences(before, r.function())
			same, changed = same+1-min(wrong, 1), changed+wrong
		}
		b.shaken.Noise, b.survival = noise, fmt.Sprintf("Of %d noisy copies, %d keep the function. On average %s%% of its outputs change.",
			copies, same, numeral.Digits(100*float64(changed)/float64(copies*len(before)), 2))
	}
	add(0)
	return b.survival
}

// follow finds the functions along one weight's line, and leaves the weight where the probe has it.
func (b *Bench) follow(r runner, unit float32, p Probe) figure.Sweep {
	w, steps := &r.W[p.Weight], b.last.tries(200)
	sweep := figure.Sweep{Reach: Reach, Value: float64(*w / unit)}
	if p.Moved {
		sweep.Value = p.Value
	}
	edge := func(i int) float64 { return Reach * (2*float64(i)/float64(steps) - 1) }
	if line := (Probe{Weight: p.Weight, Noise: p.Noise}); b.sweep == nil || b.swept != line {
		kept := *w
		b.swept, b.sweep = line, nil
		for i := range steps {
			*w = unit * float32((edge(i)+edge(i+1))/2)
			b.sweep = append(b.sweep, r.function())
		}
		*w = kept
	}
	if p.Moved {
		*w = unit * float32(p.Value)
	}
	for _, function := range b.sweep {
		sweep.Tints = append(sweep.Tints, figure.TintOf(function))
	}
	now, here := r.function(), max(0, min(steps-1, int((sweep.Value/Reach+1)/2*float64(steps))))
	low, high := here, here+1
	for low > 0 && b.sweep[low-1] == now {
		low--
	}
	for high < steps && b.sweep[high] == now {
		high++
	}
	number := func(x float64) string { return numeral.Digits(x*float64(unit), 2) }
	stays := fmt.Sprintf("The function stays the same from about %s to %s.", number(edge(low)), number(edge(high)))
	if low == 0 && high == steps {
		stays = "The function is the same all along this line."
	} else if high-low == 1 {
		stays = "A small move changes the function."
	}
	sweep.Text = fmt.Sprintf("This weight is %s. %s", number(sweep.Value), stays)
	return sweep
}

func differences(a, b string) (n int) {
	for i := range len(a) {
		if a[i] != b[i] {
			n++
		}
	}
	return n
}

func describe(x []float32, output float32) string {
	var values []string
	for _, v := range x {
		values = append(values, numeral.Digits(float64(v), 2))
	}
	verdict := "not above 0, so the answer is 0"
	if output > 0 {
		verdict = "above 0, so the answer is 1"
	}
	return fmt.Sprintf("Input %s gives %s: %s.", strings.Join(values, " "), numeral.Digits(float64(output), 2), verdict)
}

// relative scales each hidden layer by its largest value.
func relative(layers [][]float32) (scaled [][]float32) {
	for i, values := range layers {
		values = slices.Clone(values)
		if largest := max(slices.Max(values), -slices.Min(values)); i > 0 && largest > 0 {
			for u := range values {
				values[u] /= largest
			}
		}
		scaled = append(scaled, values)
	}
	return scaled
}

func (s *Specimen) inputNames() (names []string) {
	if s.Side > 0 {
		return []string{"x", "y"}
	}
	for i := range s.Spec.Inputs.Len() {
		names = append(names, fmt.Sprint("x", i+1))
	}
	return names
}

func (s *Specimen) matrices(w, units []float32) (matrices []figure.Matrix) {
	_, stacked := s.Spec.Stack()
	at := 0
	for _, b := range s.Spec.Blocks() {
		if !b.Bias {
			matrices = append(matrices, figure.Matrix{Rows: b.Rows, Columns: b.Columns, Apart: !stacked})
		}
		m := &matrices[len(matrices)-1]
		m.Offsets = b.Bias
		for range b.Len() {
			m.Weights, at = append(m.Weights, w[at]/units[at]), at+1
		}
	}
	return matrices
}

func (s *Specimen) series(w []float32) (series []figure.Series) {
	at, layer := 0, 0
	for _, b := range s.Spec.Blocks() {
		kind := "offsets"
		if !b.Bias {
			kind, layer = "weights", layer+1
		}
		points := make([]figure.Point, b.Len())
		for i := range points {
			points[i], at = figure.Point{X: float64(at + 1), Y: float64(w[at])}, at+1
		}
		series = append(series, figure.Series{Name: fmt.Sprintf("Layer %d %s", layer, kind), Mark: figure.Dots, Color: layer - 1, Points: points})
	}
	return series
}
