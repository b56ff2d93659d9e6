package plane

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"simbias/core/experiment"
	"simbias/core/figure"
	"simbias/core/invalid"
	"simbias/core/model"
	"simbias/core/numeral"
	"simbias/core/settings"
	"simbias/core/specimen"
	"simbias/core/train"
)

func (r *run) View() experiment.View {
	a, network := r.shown(), r.network()
	res := r.resultOf(a)
	v := experiment.View{
		Stats: r.stats(res), Network: network, Lively: true, Actions: r.actions(), Warnings: slices.Clone(r.reading),
		Figures: []figure.Figure{r.planeFigure(a, res), r.fitsFigure(a, res), network.Outline()},
		Notes: []string{
			"The chance of fitting, the bound, the true error and each point's cost are for infinitely wide networks, by expectation propagation, which is an approximation. The bound may fail on one training set in 1,024.",
			fmt.Sprintf("A point's cost is how surprising its label is, given all the others: each bit halves the share of networks that fit. Pictures are %d pixels across, and those at infinite width are drawn on a grid of %d and interpolated.", side, nodes),
		},
	}
	v.Notes = append(v.Notes, res.Notes(train.Learner{Optimizer: train.Adam, MaxEpochs: r.training.MaxEpochs})...)
	if r.untrained != nil && r.runs > 0 {
		v.Warnings = append(v.Warnings, "No network is trained: "+invalid.Split(r.untrained).Reason+".")
	}
	if trouble := r.trouble(); trouble != "" {
		v.Warnings = append(v.Warnings, trouble)
	}
	if readsFile(r.values) && r.read {
		v.Rewrite = settings.Query{{Key: experiment.Points.Name, Value: experiment.WritePoints(r.dots)}}
	}
	v.Progress, v.Status = r.progress()
	return v
}

func (r *run) progress() (float64, string) {
	a, ended := r.answer, r.resultOf(r.answer).Total()
	switch {
	case a.numbers == nil:
		return 0, "Counting the networks that fit"
	case !a.drawn:
		return 0.1, "Drawing networks that fit"
	case !r.trainsNothing() && ended < r.runs:
		return 0.3 + 0.65*float64(ended)/float64(r.runs), "Training"
	}
	return 0.95 + 0.05*float64(len(r.random))/spare, "Drawing random networks"
}

// trouble says why the points have no numbers, if they have none.
func (r *run) trouble() string {
	n := r.answer.numbers
	if n == nil || !n.failed {
		return ""
	}
	i, j := n.impossible[0], n.impossible[1]
	switch {
	case i == 0:
		return "The chance of fitting these points cannot be computed: " + n.failure.Explain(r.values)
	case i != j && r.dots[i-1].X == r.dots[j-1].X && r.dots[i-1].Y == r.dots[j-1].Y:
		return fmt.Sprintf("No function fits: a blue and an orange point are both at %s. Move or remove one.", r.where(i))
	case r.values.Float("sigma-w") == 0:
		return "No network fits: with σw = 0 the output is the same everywhere. Raise σw."
	case i == j:
		return fmt.Sprintf("No network fits: with σb = 0 the output at %s is always 0, which is orange. Move that point, or raise σb.", r.where(i))
	}
	return fmt.Sprintf("No network of this kind can give the points at %s and %s their colours. Move one, or raise σw or σb.", r.where(i), r.where(j))
}

// where writes the place of a point, counted from 1.
func (r *run) where(point int) string {
	return fmt.Sprintf("(%g, %g)", r.dots[point-1].X, r.dots[point-1].Y)
}

// oneIn writes e^-logP as a count.
func oneIn(logP float64) string {
	if digits := -logP / math.Ln10; digits >= 6 {
		return "1 in " + numeral.Power(10, int(math.Round(digits)))
	}
	count, _ := strconv.ParseFloat(strconv.FormatFloat(math.Exp(-logP), 'e', 1, 64), 64)
	if count < 10 {
		return "1 in " + numeral.Digits(count, 2)
	}
	return "1 in " + numeral.Whole(uint64(count))
}

func percent(share *float64) string {
	if share == nil {
		return "–"
	}
	return fmt.Sprintf("%.0f%%", 100**share)
}

func (r *run) stats(res result) []experiment.Stat {
	fits := experiment.Stat{Label: "Random networks that fit", Value: "–", Help: "The chance that a network with random weights gets every point right. The paper calls it P(U)."}
	bound := experiment.Stat{Label: "Bound on the error", Value: "–", Help: "PAC-Bayes: a random network that fits is wrong on at most this share of fresh points, on average."}
	if n := r.answer.numbers; res.LogPU != nil {
		fits.Value, bound.Value = oneIn(*res.LogPU), fmt.Sprintf("%.0f%%", math.Ceil(100*res.Bound))
		fits.Help += " Here ln P(U) is " + numeral.Number(*res.LogPU) + "."
	} else if n != nil && n.impossible[0] > 0 {
		fits.Value = "none"
	}
	if r.table {
		fits.Label = "Random tables that fit"
	}
	if r.pattern.name == "" {
		bound.Label = "Bound, if the points were random"
		return []experiment.Stat{fits, bound, {Label: "Points", Value: strconv.Itoa(len(r.dots)), Help: "The number of training examples."}}
	}
	return []experiment.Stat{
		fits, bound,
		{Label: "True error", Value: percent(res.GibbsError), Help: "The share of 1,000 fresh points that a random network that fits gets wrong, on average."},
		{Label: "True error if trained", Value: percent(res.TestError), Help: "The share of those fresh points that the trained networks get wrong, on average."},
	}
}

func (r *run) actions() []experiment.Action {
	action := func(label, help, key, value string) experiment.Action {
		return experiment.Action{Label: label, Help: help, Query: settings.Query{{Key: key, Value: value}}}
	}
	points := action("Random points", "Fill the square from a pattern", experiment.Points.Name, experiment.PatternPoints)
	if r.pattern.name != "" {
		points = action("New points", "Draw other random points of the same pattern", "seed", strconv.FormatUint((r.seed+1)%(1<<53), 10))
	}
	if r.table {
		return []experiment.Action{points, action("Back to networks", "Show neural networks again", "net", "fc")}
	}
	return []experiment.Action{points, action("Unbiased learner", "Show a lookup table, which favours no function", "net", "table")}
}

func (r *run) walls(a answer) []figure.Wall {
	noun := "networks"
	if r.table {
		noun = "tables"
	}
	random := figure.Wall{Title: "Random " + noun, Note: "blind to the points", Flows: len(r.random) == spare}
	for i, bits := range r.random {
		random.Tiles = append(random.Tiles, figure.Tile{Bits: bits, Address: fmt.Sprint("random:", i+1)})
	}

	fitting := figure.Wall{Title: "Those that fit", Note: "no training; infinite width", Stale: !r.answer.drawn && len(r.answer.guesses) == 0}
	for _, bits := range a.fitting {
		fitting.Tiles = append(fitting.Tiles, figure.Tile{Bits: bits})
	}
	for i, count := range efforts(a.guesses) {
		fitting.Tiles = append(fitting.Tiles, figure.Tile{Bits: a.guesses[i].picture, Caption: numeral.Whole(count), Address: fmt.Sprint("guessed:", i+1)})
	}
	switch {
	case r.table:
		fitting.Note = "no training"
	case r.guess:
		fitting.Note = "each with its number of guesses"
	}
	switch {
	case !a.drawn || len(fitting.Tiles) > 0:
	case a.numbers.impossible[0] > 0:
		fitting.Message = "None fits."
	case r.guess && !a.numbers.failed:
		fitting.Message = "Too few fit to be found by guessing. Remove some points."
	default:
		fitting.Message = "Too few fit to be drawn."
	}

	trained, epochs := figure.Wall{Title: "Trained " + noun, Stale: r.answer.rounds == 0}, 0
	for i, p := range a.pupils {
		tile := figure.Tile{Bits: p.picture, Address: fmt.Sprint("trained:", i+1)}
		if epochs = max(epochs, p.Epochs); p.Ended() && p.Outcome != train.Fitted {
			tile.Caption = "no fit"
		}
		trained.Tiles = append(trained.Tiles, tile)
	}
	switch fitted := r.resultOf(a).Fitted; {
	case r.untrained != nil:
		trained.Message = "These cannot be trained."
	case r.trainsNothing():
		trained.Message = "Nothing to train."
	case len(a.pupils) > 0 && !r.table:
		share := "all"
		if fitted < len(a.pupils) {
			share = fmt.Sprint(fitted, " of ", len(a.pupils))
		}
		trained.Note = fmt.Sprintf("%s fit by step %d", share, epochs*((len(r.dots)+31)/32))
	}
	return []figure.Wall{random, fitting, trained}
}

func mean(tiles []figure.Tile) []uint8 {
	if len(tiles) == 0 {
		return nil
	}
	shares := make([]uint8, side*side)
	for i := range shares {
		ones := 0
		for _, t := range tiles {
			ones += int(t.Bits[i] & 1)
		}
		shares[i] = uint8(255 * ones / len(tiles))
	}
	return shares
}

func (r *run) planeFigure(a answer, res result) figure.Figure {
	p := &figure.Plane{Side: side, Walls: r.walls(a), Chosen: -1, Focus: -1, NoCosts: res.LogPU == nil, Heading: "Average of those that fit"}
	averaged := p.Walls[1]
	if r.values.Text("average") == "trained" {
		averaged, p.Heading = p.Walls[2], "Average of the trained ones"
	}
	if averaged.Message == "" {
		p.Mean = mean(averaged.Tiles)
	}
	p.Walls[1].Tiles = p.Walls[1].Tiles[:min(wallSize, len(p.Walls[1].Tiles))]
	axis := func(name string) figure.Axis {
		return figure.Axis{Label: name, Min: -1, Max: 1, Help: "One of the network's two inputs."}
	}
	f := figure.Figure{
		ID: "plane", Tab: "Side by side", Title: "Fitting by chance, and by training", X: axis("x"), Y: axis("y"), Picture: &figure.Picture{Plane: p},
		Caption: "Each small picture is one network's answer everywhere. The large one is pale where they disagree, and a ring shows how surprising a point is.",
		Series:  []figure.Series{{Name: "Orange (0)", Mark: figure.Dots, Color: 1}, {Name: "Blue (1)", Mark: figure.Dots}},
	}
	for i, e := range res.Examples {
		d := r.dots[i]
		d.Bits = e.Bits
		p.Dots = append(p.Dots, d)
		f.Series[e.Label].Points = append(f.Series[e.Label].Points, figure.Point{X: e.X, Y: e.Y, Label: fmt.Sprintf("point %d costs %.2f bits", i+1, e.Bits)})
	}
	switch {
	case len(r.dots) == 0 && !readsFile(r.values):
		p.Message = "There are no points yet, so every network fits. Click or tap to add one."
	case r.pattern.name == "":
		f.Caption += " The bound is a guarantee only for points drawn at random, not for ones placed by hand."
	}
	if r.table {
		f.Title = "An unbiased learner fits every point, and is noise elsewhere"
	}
	return f
}

// fitsFigure is the plane with its second wall alone.
func (r *run) fitsFigure(a answer, res result) figure.Figure {
	f := r.planeFigure(a, res)
	f.ID, f.Tab, f.Picture.Plane.Walls = "fits", "Those that fit", f.Picture.Plane.Walls[1:2]
	if !r.table {
		f.Title = "Many different networks fit the same points"
	}
	return f
}

// network is that of the small picture that the user has chosen.
func (r *run) network() *specimen.Specimen {
	wall, text, _ := strings.Cut(r.values.Text(experiment.NetworkKey), ":")
	number, _ := strconv.Atoi(text)
	drawn := func(title string, number uint64) *specimen.Specimen {
		return specimen.New(title, r.net, side, func(n *model.Network) { r.draw(n, number, make([]float32, len(n.W))) })
	}
	switch a := r.answer; {
	case r.table:
		return specimen.Absent("A table has no units or weights. It has one parameter for each place.")
	case wall == "random":
		return drawn("Random network number "+text, uint64(number-1))
	case wall == "guessed" && number <= len(a.guesses):
		return drawn("Guessed network number "+text, firstGuess+a.guesses[number-1].number)
	case wall == "trained" && number <= len(a.pupils) && a.pupils[number-1].Outcome != train.Diverged:
		return specimen.New("Trained network number "+text, r.net, side, func(n *model.Network) { copy(n.W, a.pupils[number-1].W) })
	}
	return specimen.Absent("That network is not there. Click one of the small pictures to see its network.")
}
