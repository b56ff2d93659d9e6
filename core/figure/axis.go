package figure

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"simbias/core/numeral"
)

// A Range is the stretch of an axis that is shown, in powers of ten on a log axis.
type Range struct{ From, To float64 }

// A Window is what a figure shows of its plane.
type Window struct{ X, Y Range }

// position maps a value to the units of a Range. It is not finite for a value that cannot be drawn.
func (a Axis) position(value float64) float64 {
	if a.Log {
		return math.Log10(value)
	}
	return value
}

// finite also rules out numbers whose differences would overflow.
func finite(x float64) bool { return math.Abs(x) < 1e300 }

func (r *Range) include(x float64) {
	if finite(x) {
		r.From, r.To = min(r.From, x), max(r.To, x)
	}
}

// Fit returns the window that holds the figure's points, with round ends.
func (f *Figure) Fit() Window {
	empty := Range{math.Inf(1), math.Inf(-1)}
	x, y := empty, empty
	for _, s := range f.Series {
		if s.Guide || s.Mark == Crosses {
			continue
		}
		half := 0.0
		if s.Mark == Bars {
			half = f.barStep(s) / 2
		}
		for _, p := range s.Points {
			px, py := f.X.position(p.X), f.Y.position(p.Y)
			if !finite(px) || !finite(py) {
				continue
			}
			x.include(px - half)
			x.include(px + half)
			y.include(py)
			if p.Low != p.High {
				y.include(f.Y.position(p.Low))
				y.include(f.Y.position(p.High))
			}
			if s.Mark == Bars {
				y.include(f.Y.position(0))
			}
		}
	}
	return Window{f.X.round(x), f.Y.round(y)}
}

// barStep is the smallest gap between the bars of a series.
func (f *Figure) barStep(s Series) float64 {
	step := math.Inf(1)
	for i := 1; i < len(s.Points); i++ {
		if gap := math.Abs(f.X.position(s.Points[i].X) - f.X.position(s.Points[i-1].X)); gap > 0 {
			step = min(step, gap)
		}
	}
	if !finite(step) || len(f.X.Names) > 0 {
		return 1
	}
	return step
}

func (a Axis) round(r Range) Range {
	if len(a.Names) > 0 {
		return Range{-0.5, float64(len(a.Names)) - 0.5}
	}
	if a.Min != a.Max {
		r.include(a.position(a.Min))
		r.include(a.position(a.Max))
	}
	if r.From > r.To {
		r = Range{0, 1}
	}
	if r.To-r.From <= 1e-9*max(math.Abs(r.From), 1e-200) {
		spread := max(math.Abs(r.From)/10, 0.5)
		r = Range{r.From - spread, r.To + spread}
	}
	step := roundStep((r.To - r.From) / 20)
	if a.Log && r.To-r.From > 2 {
		step = max(step, 0.5)
	}
	r = Range{math.Floor(r.From/step+1e-9) * step, math.Ceil(r.To/step-1e-9) * step}
	margin := (r.To - r.From) * 0.025 // keeps markers off the frame
	return Range{r.From - margin, r.To + margin}
}

// roundStep is the smallest of 1, 2 or 5 times a power of ten that is at least x.
func roundStep(x float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(x))))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= x*(1-1e-9) {
			return factor * power
		}
	}
	return 10 * power
}

// A tick is a labelled position. A power of ten has the text "10" and an exponent.
type tick struct {
	at             float64
	text, exponent string
}

const exponentScale = 0.76

func (t tick) width(size float64) float64 {
	return textWidth(t.text, size) + textWidth(t.exponent, size*exponentScale)
}

// ticks returns at most about that many ticks within the range.
func (a Axis) ticks(r Range, most float64) []tick {
	span := r.To - r.From
	most = max(most, 2.5)
	var ticks []tick
	switch {
	case len(a.Names) > 0:
		for i := 0; i < len(a.Names); i += nameStride(a.Names, 0.5, most) {
			ticks = append(ticks, tick{at: float64(i), text: a.Names[i]})
		}
	case a.Log && span > 2.3:
		for _, at := range multiples(r, max(1, roundStep(span/most))) {
			ticks = append(ticks, powerTick(at))
		}
	case a.Log && span > 0.7:
		for _, decade := range multiples(Range{r.From - 1, r.To}, 1) {
			for _, factor := range []float64{1, 2, 5} {
				if at := decade + math.Log10(factor); at >= r.From && at <= r.To && (factor == 1 || 3*span <= most+1) {
					ticks = append(ticks, numberTick(at, factor*math.Pow(10, decade)))
				}
			}
		}
	case a.Log:
		values := Range{math.Pow(10, r.From), math.Pow(10, r.To)}
		for _, value := range multiples(values, roundStep((values.To-values.From)/most)) {
			ticks = append(ticks, numberTick(math.Log10(value), value))
		}
	default:
		step := roundStep(span / most)
		if len(multiples(r, step)) < 2 { // one tick gives no scale
			step = roundStep(step / 2.5)
		}
		for _, at := range multiples(r, step) {
			ticks = append(ticks, numberTick(at, at))
		}
	}
	return slices.DeleteFunc(ticks, func(t tick) bool { return !finite(t.at) })
}

func multiples(r Range, step float64) []float64 {
	const most = 100
	var list []float64
	for i := math.Ceil(r.From / step); i*step <= r.To && len(list) < most; i++ {
		list = append(list, i*step)
	}
	return list
}

func withMinus(text string) string { return strings.ReplaceAll(text, "-", "−") }

func numberTick(at, value float64) tick {
	return tick{at: at, text: withMinus(numeral.Digits(value, 6))}
}

func powerTick(at float64) tick {
	if at == 0 || at == 1 {
		return numberTick(at, math.Pow10(int(at)))
	}
	return tick{at, "10", withMinus(strconv.Itoa(int(at)))}
}
