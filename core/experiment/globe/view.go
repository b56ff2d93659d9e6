package globe

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"simbias/core/boolfn"
	"simbias/core/experiment"
	"simbias/core/figure"
	"simbias/core/numeral"
	"simbias/core/settings"
	"simbias/core/specimen"
	"simbias/core/sphere"
)

const (
	globeID    = "globe"
	dartsID    = "darts"
	areasID    = "areas"
	descentsID = "descents"
)

func (r *run) View() experiment.View {
	done, planned := r.work()
	res, network := r.result(), specimen.Absent("Click a place on the globe to see its network.")
	if p, err := sphere.Parse(r.place); err == nil {
		network = r.specimen(p)
	}
	v := experiment.View{
		Progress: done / planned, Status: "Colouring the globe", Lively: r.lively || r.atlas.across() < 2*coarsest && !r.atlas.finished(), Network: network,
		Stats: r.stats(res), Actions: r.actions(), Warnings: r.warnings(),
		Figures: []figure.Figure{r.globeFigure(), r.dartsFigure(), r.areasFigure(res), r.descentsFigure(), network.Outline()},
		Notes: []string{
			"Every point of the globe is an exact draw of a random network, and equal areas on screen are equally likely. " +
				"One globe is one slice through parameter space, so its shares scatter widely about the probabilities. Raise the number of globes to average them.",
			fmt.Sprintf("Areas are counts of pixels, %d across a hemisphere, so a region that is thinner than a pixel may be missed.", r.side),
		},
	}
	largest := experiment.Table{Title: "The largest regions", Columns: []string{"Share", "Complexity (LZ)", "Function"}}
	for _, a := range res.Regions[:min(10, len(res.Regions))] {
		largest.Rows = append(largest.Rows, []string{percent(a.Area), numeral.Number(a.LZ), firstBits(a.Function, 128)})
	}
	v.Tables = []experiment.Table{largest}
	switch {
	case r.atlas.finished() && r.thrown() < r.darts:
		v.Status = "Throwing darts"
	case r.atlas.finished() && r.globes > 1:
		v.Status, v.Extent = "Averaging globes", experiment.Extent{Done: r.averaged(), Planned: uint64(r.globes), Unit: "globes"}
	}
	if r.globes > 1 {
		v.Notes[1] = fmt.Sprintf("The picture is the first globe. The headline numbers and the areas are means over all of them, at %d pixels across a hemisphere.", r.meanSide)
	}
	if len(r.lesson.shown) > 0 {
		marks := make([]experiment.Cell, r.length())
		for _, i := range r.lesson.shown {
			marks[i] = experiment.Trained
		}
		v.Galleries = []experiment.Gallery{{
			Title: "The function to learn", Help: "Dots mark the training examples.",
			Pictures: []experiment.Picture{{Function: r.lesson.target.String(), Marks: marks}},
		}}
	}
	return v
}

func (r *run) stats(res result) []experiment.Stat {
	known := func(share *float64) string {
		if share == nil {
			return "–"
		}
		return percent(*share)
	}
	where := "this globe"
	if r.globes > 1 {
		where = numeral.Whole(r.averaged()) + " globes"
	}
	stats := []experiment.Stat{
		{Label: "Functions on " + where, Value: numeral.Whole(res.Distinct), Help: "The different functions that were found at the pixels."},
		{Label: "Always 0 or always 1", Value: known(res.Constant), Help: "The share of the area that the two simplest functions own."},
	}
	if len(r.lesson.shown) == 0 {
		possible := numeral.Power(2, r.length())
		if r.length() <= 16 {
			possible = numeral.Whole(1 << r.length())
		}
		return append(stats, experiment.Stat{Label: "Possible functions", Value: possible, Help: "The number of ways to answer 0 or 1 on every input."})
	}
	stats[1] = experiment.Stat{Label: "Fits the examples", Value: known(res.FitArea), Help: "The share of the area that gets every example right. Its mean over globes is P(U)."}
	return append(stats, experiment.Stat{Label: "Error on unseen inputs", Value: known(res.UnseenError), Help: "The share of the other inputs that a random place among those that fit gets wrong."})
}

// averaged is the number of globes that are in the mean so far.
func (r *run) averaged() uint64 { return uint64(r.mean.rows / (2 * r.meanSide)) }

func (r *run) nothingFits() bool { return r.atlas.finished() && r.counted().fitting == 0 }

func (r *run) warnings() []string {
	switch o := r.outlook; {
	case !r.nothingFits():
		return nil
	case o.searched > 0 && !o.found:
		return []string{fmt.Sprintf("Nothing on this slice fits all the examples, and a coarse look at the next %d found nothing either. Try fewer examples or a simpler function.", o.searched)}
	}
	return []string{"Nothing on this slice fits all the examples. A globe is only one slice through parameter space, so another may."}
}

func (r *run) actions() (actions []experiment.Action) {
	offer := func(label, help, key string, value float64, figures string) {
		query := settings.Query{{Key: key, Value: strconv.FormatFloat(value, 'f', -1, 64)}}
		if figures != "" {
			query = query.Set(experiment.FigureKey, figures)
		}
		actions = append(actions, experiment.Action{Label: label, Help: help, Query: query})
	}
	m, whole := len(r.lesson.shown), math.Floor(r.Drift)
	// The first two keep their places, so that they can be pressed again and again.
	offer("Another globe", "Drift smoothly to another slice through parameter space", "drift", math.Mod(whole+1, maxDrift), "")
	if m < r.length() {
		offer("Add an example", "Show the networks one more input of a function, and grey out those that get it wrong", "m", float64(m+1), "")
	}
	switch {
	case r.nothingFits() && r.outlook.found:
		offer("Drift to a fit", "Move to the next slice on which some place fits the examples", "drift", whole+float64(r.outlook.searched), "")
	case m > 0 && r.flat == nil && r.descents == 0:
		offer("Train 500 times", "Run gradient descent on the globe from 500 random places, and count where it ends", "descents", 500, globeID+","+descentsID)
	case m == 0 && r.darts == 0:
		offer("Throw darts", "Pick random points, and count the functions that they hit", "darts", 100, globeID+","+dartsID)
	case m == 0 && r.darts <= 1e4:
		offer("More darts", "Throw ten times as many", "darts", float64(10*r.darts), globeID+","+dartsID)
	}
	return actions
}

var (
	rankAxis = figure.Axis{Label: "Rank", Log: true, Min: 1, Max: 10, Help: "1 for the largest, 2 for the next, and so on."}
	areaAxis = figure.Axis{Label: "Share of the globe", Log: true, Min: 0.01, Max: 1, Help: "The share of the sphere's area on which the network computes this function."}
)

func (r *run) globeFigure() figure.Figure {
	f := figure.Figure{
		ID: globeID, Tab: "Globe", Title: "A few simple functions own most of the map", X: rankAxis, Y: areaAxis, Picture: &figure.Picture{Globe: r.globe()},
		Caption: "Area is probability. This globe is one slice through parameter space, and another has other shares.",
	}
	c, points := r.counted(), []figure.Point(nil)
	name, ids := "The largest regions", c.largest[:min(100, len(c.largest))]
	if len(r.lesson.shown) > 0 {
		name, ids = "The largest regions that fit", c.lit
	}
	for i, id := range ids {
		points = append(points, figure.Point{X: float64(i + 1), Y: c.area(id), Function: r.atlas.table(id).String(), Label: r.describe(id)})
	}
	f.Series = []figure.Series{{Name: name, Mark: figure.Dots, Tinted: true, Points: points}}
	var top, simple float64
	low, high := r.levels()
	for _, id := range c.largest[:min(10, len(c.largest))] {
		if top += c.area(id); r.atlas.known[id].lz < low+0.75*(high-low) {
			simple += c.area(id)
		}
	}
	switch {
	case len(r.lesson.shown) > 0:
		f.Title, f.Caption = "What stays lit fits the training examples", "Area is probability. Gradient descent here is confined to this one slice, so it gets stuck more often than real training does."
	case r.atlas.across() == 0 || simple > 0.5:
	case top < 0.1:
		f.Title = "No function owns much of this map"
	default:
		f.Title = "Each colour is one function"
	}
	return f
}

func (r *run) describe(id int32) string {
	f := r.atlas.table(id)
	text := cmp.Or(r.nameOf(f), firstBits(f.String(), 32)) + "; complexity " + numeral.Number(r.atlas.known[id].lz)
	if _, mistakes := r.lesson.judge(f.Words()); len(r.lesson.shown) > 0 {
		text += fmt.Sprintf("; %d of %d unseen inputs wrong", mistakes, r.lesson.unseen())
	}
	return text
}

func firstBits(bits string, most int) string {
	if len(bits) > most {
		return bits[:most] + "…"
	}
	return bits
}

// trailText fits beside the legend.
func (r *run) trailText() string {
	switch t := r.trail; {
	case r.flat != nil:
		return "No gradient to train by"
	case t.path == nil || t.shown < len(t.path) || len(t.path) == 1 && t.function != "":
		return "Click a grey place to train from it"
	case t.function == "":
		return "★ Training within this slice got stuck"
	}
	return "★ Training within this slice fits here"
}

func (r *run) dartsFigure() figure.Figure {
	f := figure.Figure{
		ID: dartsID, Tab: "Darts", Title: "Counting the darts gives the rank plot", X: rankAxis, Y: areaAxis,
		Caption: fmt.Sprintf("Each of the %s darts is one random network. Each dot is a function that was hit, the most often hit first.", numeral.Whole(uint64(r.thrown()))),
	}
	f.X.Help, f.X.Max = "1 for the function that was hit most often, 2 for the next, and so on.", max(10, math.Sqrt(float64(r.darts))*5)
	f.Y.Label, f.Y.Help, f.Y.Min = "Share of the darts", "The share of the darts that landed on this function.", 1/float64(max(100, r.darts))
	areas := figure.Series{Name: "Areas on this globe", Mark: figure.Dashed, Color: figure.Neutral, Guide: true}
	for i, id := range r.counted().largest {
		areas.Points = append(areas.Points, figure.Point{X: float64(i + 1), Y: r.counted().area(id)})
	}
	hits := figure.Series{Mark: figure.Dots, Tinted: true}
	if r.hits == nil {
		f.Caption = "Throw darts at the globe to fill this plot. Each dart is one random network."
	} else {
		for i, hit := range r.hits.Top(listed) {
			hits.Points = append(hits.Points, figure.Point{
				X: float64(i + 1), Y: float64(hit.Count) / float64(r.thrown()), Function: hit.Table.String(), Label: "darts: " + numeral.Whole(hit.Count),
			})
		}
	}
	f.Series = []figure.Series{areas, hits}
	return f
}

func (r *run) areasFigure(res result) figure.Figure {
	f := figure.Figure{
		ID: areasID, Tab: "Areas", Title: "Area against complexity", Y: areaAxis,
		X:       figure.Axis{Label: "Complexity (LZ)", Help: "About how many bits it takes to describe the function's table, by Lempel-Ziv compression."},
		Caption: "Each dot is one of the largest regions of this globe.",
	}
	if r.globes > 1 {
		f.Y.Label, f.Caption = "Mean share of a globe", "Each dot is a function. Its mean share of many globes is an estimate of its probability."
	}
	s := figure.Series{Mark: figure.Dots, Tinted: true}
	for _, a := range res.Regions {
		s.Points = append(s.Points, figure.Point{X: a.LZ, Y: a.Area, Function: a.Function})
	}
	f.Series = []figure.Series{s}
	return f
}

func (r *run) descentsFigure() figure.Figure {
	e, c := r.endings, r.counted()
	f := figure.Figure{
		ID: descentsID, Tab: "Descents", Title: "Where gradient descent ends, against area",
		X: figure.Axis{Label: "Share of the lit area", Log: true, Min: 0.01, Max: 1, Help: "The function's share of the places that fit the examples."},
		Y: figure.Axis{Label: "Share of the descents", Log: true, Min: 0.01, Max: 1, Help: "The share of the descents that fitted which ended in this function."},
		Caption: fmt.Sprintf("%s of %s descents from random places came to fit. They are confined to the slice and stop at the edge of the lit area, so they follow area only roughly.",
			numeral.Whole(uint64(e.fitted)), numeral.Whole(uint64(e.done))),
	}
	if r.descents == 0 {
		f.Caption = "To fill this plot, press “Train 500 times”, which is offered once there is a training example."
	}
	ends, thin := figure.Series{Mark: figure.Dots, Tinted: true}, 0
	functions := slices.SortedFunc(maps.Keys(e.counts), func(a, b string) int { return cmp.Or(e.counts[b]-e.counts[a], cmp.Compare(a, b)) })
	for _, bits := range functions[:min(len(functions), listed)] {
		if id := r.find(bits); id > 0 && c.counts[id] > 0 {
			ends.Points = append(ends.Points, figure.Point{
				X: float64(c.counts[id]) / c.fitting, Y: float64(e.counts[bits]) / float64(e.fitted), Function: bits, Label: fmt.Sprint("descents: ", e.counts[bits]),
			})
		} else {
			thin += e.counts[bits]
		}
	}
	if thin > 0 {
		f.Caption += fmt.Sprintf(" %d ended in regions too thin to measure.", thin)
	}
	f.Series = []figure.Series{{Name: "Equal shares", Mark: figure.Dashed, Color: figure.Neutral, Guide: true, Points: []figure.Point{{X: 1e-7, Y: 1e-7}, {X: 1, Y: 1}}}, ends}
	return f
}

func (r *run) find(bits string) int32 {
	return r.atlas.index[keyOf(boolfn.FromFunc(len(bits), func(i int) bool { return bits[i] == '1' }).Words())]
}
