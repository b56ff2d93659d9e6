package sample

import (
	"fmt"
	"math"

	"simbias/core/boolfn"
	"simbias/core/complexity/lz76"
	"simbias/core/figure"
	"simbias/core/numeral"
	"simbias/internal/job"
)

// coinCount is how many coin-flip functions of that many bits are drawn for comparison.
func coinCount(length int) uint64 { return uint64(min(20_000, 2_560_000/length)) }

type coinInput struct {
	length int
	seed   uint64
}

// coinTask returns coin-flip functions by lz76.BothWays.
var coinTask = job.Define("sample.coins", func(in coinInput, _ job.Reporter) ([]uint64, error) {
	histogram := make([]uint64, 2*in.length+1)
	for i := range coinCount(in.length) {
		f := boolfn.CoinFlips(in.length, in.seed, i)
		histogram[lz76.BothWays(f.Words(), f.Len())]++
	}
	return histogram, nil
})

var shareAxis = figure.Axis{Label: "Share of draws", Help: "The share of the draws that fall at this value."}

// histogramOf returns a run's series: bars if it is alone, a line among others.
func (s scene) histogramOf(l layer, points []figure.Point) figure.Series {
	series := figure.Series{Name: s.nameOf(l, "Random networks"), Mark: figure.Bars, Color: l.color, Points: points}
	if s.main.isFile() {
		series.Name = l.name
	}
	if s.overlaid() {
		series.Mark = figure.Line
	}
	return series
}

func (s scene) lzFigure() figure.Figure {
	lz := measureNamed("lz")
	f := figure.Figure{
		ID: lzID, Tab: "Complexity", Title: "How complex is a random network's function?",
		Caption: fmt.Sprintf("The complexity of every draw, beside that of %s functions whose outputs are coin flips. Nearly all functions are like the coin flips.",
			numeral.Whole(coinCount(s.length))) + s.whoseGrey(),
		X: figure.Axis{Label: lz.Label, Help: lz.Help},
		Y: shareAxis,
	}
	if s.main.isFile() {
		f.Title = "How complex are the file's strings?"
	}
	for _, l := range s.layers {
		f.Series = append(f.Series, s.histogramOf(l, lzPoints(l.Phrases, len(l.Ones)-1, l.Draws)))
	}
	f.Series = append(f.Series, figure.Series{Name: "Coin flips", Mark: figure.Bars, Color: figure.Neutral, Points: lzPoints(s.coinFlips, s.length, coinCount(s.length))})
	f.Series = append(f.Series, s.spotlight(lzID)...)
	return f
}

// lzPoints has a point for each complexity from the least to the greatest that was drawn.
func lzPoints(byPhrases []uint64, length int, draws uint64) (points []figure.Point) {
	end := 0
	for phrases, count := range byPhrases {
		if count > 0 || len(points) > 0 {
			points = append(points, figure.Point{X: lz76.Scale(phrases, length), Y: share(count, draws), Label: counted(count, "draw")})
		}
		if count > 0 {
			end = len(points)
		}
	}
	return points[:end]
}

// onesGroup is how many neighbouring numbers of ones share a bar.
func onesGroup(length int) int { return max(1, length/256) }

func (s scene) onesFigure() figure.Figure {
	f := figure.Figure{
		ID: onesID, Tab: "Ones", Title: "On how many inputs is the output 1?",
		Caption: "Coin flips nearly always give about half ones. A perceptron without an offset, on inputs 0 and 1, gives every number but the last equally often." + s.whoseGrey(),
		X:       figure.Axis{Label: "Number of ones", Min: 0, Max: float64(s.length), Help: "The number of inputs on which the function is 1."},
		Y:       shareAxis,
	}
	if group := onesGroup(s.length); group > 1 {
		f.Caption += fmt.Sprintf(" Between the ends, each bar is the mean of %d neighbouring numbers.", group)
	}
	for _, l := range s.layers {
		f.Series = append(f.Series, s.histogramOf(l, onesPoints(len(l.Ones)-1, func(ones int) float64 { return share(l.Ones[ones], l.Draws) })))
	}
	binomial := func(ones int) float64 {
		return math.Exp2(log2Factorial(s.length) - log2Factorial(ones) - log2Factorial(s.length-ones) - float64(s.length))
	}
	f.Series = append(f.Series, figure.Series{Name: "Coin flips", Mark: figure.Dashed, Color: figure.Neutral, Guide: true, Points: onesPoints(s.length, binomial)})
	return f
}

// onesPoints averages shares over groups. The two constants, which may tower over the rest, stand alone.
func onesPoints(length int, shareAt func(ones int) float64) (points []figure.Point) {
	group := onesGroup(length)
	for centre := 0; centre < length+group; centre += group {
		if centre-group/2+group > length { // its group would reach the last constant
			centre = length
		}
		mean := shareAt(centre)
		if centre > 0 && centre < length {
			mean = 0
			for i := range group {
				mean += shareAt(centre-group/2+i) / float64(group)
			}
		}
		points = append(points, figure.Point{X: float64(centre), Y: mean})
	}
	return points
}

func log2Factorial(n int) float64 {
	ln, _ := math.Lgamma(float64(n + 1))
	return ln / math.Ln2
}
