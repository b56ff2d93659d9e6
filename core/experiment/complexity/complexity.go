// Package complexity is the experiment that takes every measure of one function.
package complexity

import (
	"fmt"
	"strings"

	"simbias/core/boolfn"
	"simbias/core/complexity"
	"simbias/core/experiment"
	"simbias/core/figure"
	"simbias/core/invalid"
	"simbias/core/numeral"
	"simbias/core/settings"
	"simbias/internal/job"
)

// Spec is the experiment.
var Spec = &experiment.Spec{
	Name:  "complexity",
	Menu:  "Complexity",
	Title: "How complex is your function?",
	Blurb: "Paint a truth table, paste bits or type a formula, and measure it beside coin flips.",
	Keys: []settings.Key{
		experiment.Target.WithDefault("x1 & !x2 | x3").WithHelp("Any string of bits, a formula such as x1 & !x2 | x3, or a name: parity, majority, random:7, lz:60."),
	},
	Presets: []experiment.Preset{
		{Name: "formula", Title: "A short formula", Query: "target=x1%20%26%20!x2%20|%20x3", Help: "Short to write, and simple by nearly every measure."},
		{Name: "majority", Title: "Majority", Query: "target=majority", Help: "1 if most inputs are 1. One neuron computes it, yet its formula is long."},
		{Name: "parity", Title: "Parity", Query: "target=parity", Help: "The measures disagree: it compresses well, but every flipped bit changes it."},
		{Name: "random", Title: "Coin flips", Query: "target=random", Help: "Nearly all functions are like this one: complex by every measure."},
		{Name: "phrases", Title: "Counting phrases", Query: "target=0001101001000101", Help: "A string short enough to cut into its six Lempel-Ziv phrases by eye."},
		{Name: "pattern", Title: "A repeated pattern", Query: "target=" + strings.Repeat("00011010", 16), Help: "Eight bits, sixteen times over. One long phrase copies nearly all of it."},
	},
	Variation: variation,
	New: func(v settings.Values, _ experiment.Env) (experiment.Run, error) {
		target, err := boolfn.ParseTarget(v.Text("target"), 0)
		if err != nil {
			return nil, err
		}
		return &run{target: target, seed: v.Uint64("seed")}, nil
	},
}

type run struct {
	target  boolfn.Table
	seed    uint64
	profile *complexity.Profile // once it is known
	coins   []complexity.Profile
}

// coinCount is how many strings of coin flips the target is set beside.
const coinCount = 8

var profileTask = job.Define("complexity.profile", func(t boolfn.Table, _ job.Reporter) (complexity.Profile, error) {
	return complexity.ProfileOf(t), nil
})

func (r *run) Execute(c *job.Context) error {
	return profileTask.Each(c, job.Batch[boolfn.Table, complexity.Profile]{
		Input: func(i int) (boolfn.Table, bool) {
			if i == 0 {
				return r.target, true
			}
			return boolfn.CoinFlips(r.target.Len(), r.seed, uint64(i)), i <= coinCount
		},
		Merge: func(i int, p complexity.Profile) error {
			if i == 0 {
				r.profile = &p
			} else {
				r.coins = append(r.coins, p)
			}
			return nil
		},
	})
}

func (r *run) Result() any {
	fields := map[string]any{}
	if r.profile != nil {
		fields = r.profile.Fields()
	}
	fields["function"], fields["length"] = r.target.String(), r.target.Len()
	return fields
}

func (r *run) View() experiment.View {
	v := experiment.View{Status: "Measuring", Figures: []figure.Figure{r.comparison(), r.growth()}}
	if inputs := r.target.Inputs(); inputs > 0 && inputs <= boolfn.MaxInputs {
		picture := experiment.Picture{Function: r.target.String(), Detail: fmt.Sprintf("1 on %d of its %d inputs", r.target.Ones(), r.target.Len())}
		v.Galleries = []experiment.Gallery{{Title: "Truth table", Help: "Each square is the output on one input.", Pictures: []experiment.Picture{picture}}}
	} else {
		v.Notes = append(v.Notes, fmt.Sprintf("The other measures need a truth table of 2, 4, 8, ... up to %d bits, and this string has %d.", 1<<boolfn.MaxInputs, r.target.Len()))
	}
	if r.profile == nil {
		return v
	}
	if v.Progress = float64(1+len(r.coins)) / (1 + coinCount); len(r.coins) == coinCount {
		v.Status = "Measured"
	}
	v.Stats = experiment.Measures(*r.profile)
	for _, m := range r.profile.Measured() {
		if m.Value.AtMost {
			v.Notes = append(v.Notes, m.Label+" is an upper bound: the search for a smaller value was cut off.")
		}
	}
	rows := [][]string{{fmt.Sprintf("LZ76 phrases (%d)", len(r.profile.Phrases)), shortened(strings.Join(r.profile.Phrases, " "))}}
	if r.profile.Formula != "" {
		rows = append(rows, []string{"Minimised formula", shortened(r.profile.Formula)})
	}
	if size := r.profile.ClassSize; size > 0 {
		rows = append(rows, []string{"Symmetry class", numeral.Whole(size) + " functions, which differ only by the order of their inputs or by negation"})
	}
	v.Tables = []experiment.Table{{Title: "Ways to describe it", Columns: []string{"Description", "Text"}, Rows: rows}}
	return v
}

func shortened(text string) string {
	const most = 400
	if len(text) <= most {
		return text
	}
	return fmt.Sprintf("%s… (%s characters in all)", text[:most], numeral.Whole(uint64(len(text))))
}

// comparison shows each measure as a multiple of its mean over the coin flips.
func (r *run) comparison() figure.Figure {
	f := figure.Figure{
		ID: "measures", Tab: "Measures", Title: "Your function beside coin flips",
		Caption: fmt.Sprintf("Each measure divided by its mean over %d random strings of the same length. Well below 1 is simple.", coinCount),
		X:       figure.Axis{Label: "Measure", Help: "The ways to measure complexity."},
		Y:       figure.Axis{Label: "Relative to coin flips", Max: 1.1, Help: "1 is as complex as a typical string of this length."},
	}
	bars := figure.Series{Name: "Your function", Mark: figure.Bars}
	if len(r.coins) > 0 {
		for i, m := range r.profile.Measured() {
			f.X.Names = append(f.X.Names, m.Name)
			mean, bounded := 0.0, false
			for _, coin := range r.coins {
				value := coin.Measured()[i].Value
				mean, bounded = mean+value.Number/float64(len(r.coins)), bounded || value.AtMost
			}
			if mean > 0 {
				label := fmt.Sprintf("%s: %s; coin flips: %s", m.Label, m.Value, complexity.Value{Number: mean, AtMost: bounded})
				bars.Points = append(bars.Points, figure.Point{X: float64(i), Y: m.Value.Number / mean, Label: label})
			}
		}
	}
	level := []figure.Point{{X: -0.5, Y: 1}, {X: float64(len(complexity.Measures)), Y: 1}}
	f.Series = []figure.Series{bars, {Name: "Coin flips", Mark: figure.Dashed, Color: figure.Neutral, Guide: true, Points: level}}
	return f
}

// growth shows the phrases that reading the string from the left has needed.
func (r *run) growth() figure.Figure {
	var own, coin []string
	caption := "Lempel-Ziv reads from the left and copies from what it has seen, so a string that repeats itself needs few phrases."
	if len(r.coins) > 0 {
		own, coin = r.profile.Phrases, r.coins[0].Phrases
		caption += fmt.Sprintf(" This one needs %d, and as many coin flips needed %d.", len(own), len(coin))
	}
	return figure.Figure{
		ID: "phrases", Tab: "Phrases", Title: "A new phrase starts whenever copying fails",
		Caption: caption,
		X:       figure.Axis{Label: "Bits read", Max: float64(r.target.Len()), Help: "The position in the string."},
		Y:       figure.Axis{Label: "Phrases", Max: 1, Help: "The number of LZ76 phrases up to here."},
		Series: []figure.Series{
			{Name: "Your function", Mark: figure.LineDots, Points: phrasePoints(own)},
			{Name: "Coin flips", Mark: figure.Dashed, Color: figure.Neutral, Points: phrasePoints(coin)},
		},
	}
}

func phrasePoints(phrases []string) (points []figure.Point) {
	const most = 500
	read, stride := 0, 1+len(phrases)/most
	for i, phrase := range phrases {
		if read += len(phrase); i%stride == 0 || i == len(phrases)-1 {
			points = append(points, figure.Point{X: float64(read), Y: float64(i + 1), Label: "phrase " + invalid.Quote(phrase)})
		}
	}
	return points
}

// Inspect measures any string of bits.
func (r *run) Inspect(c *job.Context, function string) (experiment.Inspection, error) {
	t, err := boolfn.ParseTarget(function, 0)
	if err != nil {
		return experiment.Inspection{}, err
	}
	profile := r.profile
	if profile == nil || !t.Equal(r.target) {
		profile = new(complexity.Profile)
		if *profile, err = profileTask.Do(c, t); err != nil {
			return experiment.Inspection{}, err
		}
	}
	return experiment.Inspection{Function: t.String(), Stats: experiment.Measures(*profile), Phrases: profile.Phrases, Formula: profile.Formula}, nil
}
