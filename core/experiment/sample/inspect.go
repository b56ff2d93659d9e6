package sample

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"simbias/core/boolfn"
	"simbias/core/complexity"
	"simbias/core/complexity/lz76"
	"simbias/core/experiment"
	"simbias/core/figure"
	"simbias/core/numeral"
	"simbias/core/symmetry"
	"simbias/core/tally"
	"simbias/internal/job"
)

// details is what is slow to find out about a function, and does not change as draws come in.
type details struct {
	profile complexity.Profile
	limit   wideLimit
	members []boolfn.Table // of its class, where classes are counted
}

type detailsInput struct {
	prior
	function boolfn.Table
	moves    symmetry.Group
}

var detailsTask = job.Define("sample.details", func(in detailsInput, _ job.Reporter) (details, error) {
	d := details{profile: complexity.ProfileOf(in.function), limit: wideLimit{whyNot: "needs a network"}}
	if !in.isFile() {
		d.limit = wideLimitOf(in.prior, in.function)
	}
	if in.moves.Inputs > 0 {
		d.members = in.moves.Examples(in.function, membersShown)
	}
	return d, nil
})

func (r *run) detailsOf(c *job.Context, f boolfn.Table) (details, error) {
	const remembered = 64
	if d, ok := r.details[f.String()]; ok {
		return d, nil
	}
	in := detailsInput{r.main.prior, f, r.main.counted.Group}
	d, err := detailsTask.Do(c, in)
	if err != nil {
		return d, err
	}
	if !in.equal(r.main.prior) || f.Len() != r.main.length() || in.moves != r.main.counted.Group { // adjusted while the job ran
		return d, errors.New("the settings changed; choose the function again")
	}
	if len(r.details) >= remembered {
		target := r.plan.target.String()
		maps.DeleteFunc(r.details, func(function string, _ details) bool { return function != target })
	}
	r.details[f.String()] = d
	return d, nil
}

func (r *run) targetDetails() (details, bool) {
	d, ok := r.details[r.plan.target.String()]
	return d, ok
}

// Inspect takes any text that the key target does.
func (r *run) Inspect(c *job.Context, function string) (experiment.Inspection, error) {
	f, err := parseFunction(function, r.main.length())
	if err != nil {
		return experiment.Inspection{}, err
	}
	d, err := r.detailsOf(c, f)
	if err != nil {
		return experiment.Inspection{}, err
	}
	in := r.inspection(f, d)
	err = r.addNetwork(c, f, &in)
	return in, err
}

func (r *run) inspection(f boolfn.Table, d details) experiment.Inspection {
	found := r.main.tally.Find(f)
	stats := []experiment.Stat{
		{Label: "Count", Value: countText(found), Help: "How many of the " + counted(r.main.draws(), "draw") + " of the current run gave exactly this function."},
		{Label: "Probability", Value: probabilityText(found, r.main.draws()), Help: "Its share of the draws, with a 95% confidence interval or upper limit."},
	}
	var members experiment.Gallery
	if r.main.byClass() {
		members = membersGallery(r.main.counted.Group, d.members, found.Size)
		stats = []experiment.Stat{
			{Label: "Class size", Value: numeral.Whole(found.Size), Help: "The number of functions that differ from it only " + movesText(r.main.counted.Group) + ", itself included."},
			{Label: "Count of the class", Value: countText(found), Help: "How many of the " + counted(r.main.draws(), "draw") + " gave any member of its class."},
			{Label: "Probability", Value: stats[1].Value, Help: "The class's share of the draws divided by its size, with a 95% confidence interval or upper limit."},
		}
	}
	if found.Count > 0 {
		stats = slices.Insert(stats, 0, experiment.Stat{Label: "Rank", Value: rankText(found), Help: "Its place by frequency, which it shares with functions drawn as often."})
	}
	if !r.main.isFile() {
		stats = append(stats, d.limit.stat())
	}
	stats = append(stats, experiment.Measures(d.profile)...)
	return experiment.Inspection{
		Function: f.String(), Stats: stats, Phrases: d.profile.Phrases, Formula: d.profile.Formula, Places: r.places(f, found, d), Related: members,
	}
}

func countText(f tally.Finding) string {
	switch {
	case !f.Known:
		return "too rare to be kept"
	case f.Count == 0:
		return "never drawn"
	}
	return drawnText(f.Count)
}

func probabilityText(f tally.Finding, draws uint64) string {
	if f.Count == 0 {
		return "below " + numeral.Digits(f.High, 2)
	}
	if f.Count == 1 {
		// Among so many functions, most that come up once are far rarer than any interval around one sighting.
		return "below " + numeral.Digits(f.High, 2) + ", perhaps far below"
	}
	return fmt.Sprintf("%s (%s to %s)", numeral.Number(f.Probability(draws)), numeral.Number(f.Low), numeral.Number(f.High))
}

func rankText(f tally.Finding) string {
	text := numeral.Whole(f.Rank)
	if f.LastRank > f.Rank {
		text += " to " + numeral.Whole(f.LastRank)
	}
	if f.Estimated {
		return "about " + text
	}
	return text
}

// places puts a function in the figures. One that has no count is put at the upper limit of its probability.
func (r *run) places(f boolfn.Table, found tally.Finding, d details) []experiment.Place {
	var places []experiment.Place
	place := func(id string, x, y float64, label string) {
		places = append(places, experiment.Place{Figure: id, Point: figure.Point{X: x, Y: y, Label: label, Function: f.String()}})
	}
	p, label := found.High, "P below "+numeral.Digits(found.High, 2)
	if found.Count > 0 {
		p, label = found.Probability(r.main.draws()), sharedText(found.Count, found.Size)
		place(rankID, float64((found.Rank+found.LastRank)/2), p, label)
	}
	for _, m := range d.profile.Measured() {
		if m.Name == r.plan.measure.Name {
			place(simplicityID, m.Value.Number, p, label)
		}
	}
	snapshot, phrases, height := r.main.tally.Snapshot(), lz76.BothWays(f.Words(), f.Len()), 0.0
	if phrases < len(snapshot.Phrases) {
		height = share(snapshot.Phrases[phrases], snapshot.Draws)
	}
	place(lzID, complexity.LZ(f), height, "Complexity "+numeral.Digits(complexity.LZ(f), 4))
	place(onesID, float64(f.Ones()), share(snapshot.Ones[f.Ones()], snapshot.Draws), counted(uint64(f.Ones()), "one"))
	return places
}

// spotlight returns the series that shows the target in a figure, if it has a place there.
func (r *run) spotlight(id string) []figure.Series {
	if d, ok := r.targetDetails(); ok {
		for _, place := range r.places(r.plan.target, r.main.tally.Find(r.plan.target), d) {
			if place.Figure == id {
				place.Point.Label = "Yours: " + place.Point.Label
				return []figure.Series{{Mark: figure.Spotlight, Color: figure.Neutral, Points: []figure.Point{place.Point}}}
			}
		}
	}
	return nil
}
