package sample

import (
	"fmt"
	"slices"

	"simbias/core/boolfn"
	"simbias/core/complexity"
	"simbias/core/complexity/lz76"
	"simbias/core/experiment"
	"simbias/core/model"
	"simbias/core/numeral"
	"simbias/core/settings"
	"simbias/core/symmetry"
)

var symmetryKey = settings.Key{
	Name: "symmetry", Label: "Count by class", Kind: settings.Choice, Default: "off", Choices: []string{"off", "on"}, Optional: true,
	Help: "Functions that differ only by the order of their inputs or by negation are equally probable. Counting them together adds four decades at 7 inputs.",
	When: func(v settings.Values) bool { return !readsFile(v) || v.Text("symmetry") == "on" },
}

// leastBias is the smallest σb that float32 is sure to tell from 0.
const leastBias = 1e-30

// groupOf returns the moves that leave a network's prior as it is.
//
// Reordering the inputs always does: it reorders the first layer's weights, a transformer's position
// embeddings or a table's entries, which are drawn alike. Negating the last layer negates the output.
// But an output of exactly 0 counts as false either way, and only a bias rules that out.
func groupOf(d model.Design) symmetry.Group {
	return symmetry.Group{Inputs: d.Inputs.Len(), Negation: d.Net == "table" || d.SigmaB >= leastBias}
}

// membersMeasured is how many members of a plotted class have their LZ complexity taken.
func membersMeasured(length int) int { return max(16, min(200, 25_600/length)) }

// spread returns the simplest and the most complex of some members of a class, and one picked at random.
func spread(g symmetry.Group, f boolfn.Table) []sighting {
	var seen []sighting
	left := membersMeasured(f.Len())
	for words := range g.Members(f, 1) {
		lz := lz76.Complexity(words, f.Len())
		member := func() sighting { return sighting{boolfn.FromWords(words, f.Len()), complexity.Value{Number: lz}} }
		switch {
		case seen == nil:
			seen = slices.Repeat([]sighting{member()}, 3)
		case lz < seen[0].value.Number:
			seen[0] = member()
		case lz > seen[2].value.Number:
			seen[2] = member()
		}
		if left--; left == 0 {
			break
		}
	}
	return slices.CompactFunc(seen, func(a, b sighting) bool { return a.value == b.value })
}

// movesText says in which ways the members of a class differ.
func movesText(g symmetry.Group) string {
	if g.Negation {
		return "by the order of their inputs or by negation"
	}
	return "by the order of their inputs"
}

// classNotes say why counting by class is sound, and where negation is left out.
func (s scene) classNotes() (notes []string) {
	for _, c := range s.curves() {
		if !c.byClass() {
			continue
		}
		if notes == nil {
			notes = append(notes, fmt.Sprintf("Counted by class: the prior treats alike all functions that differ only %s, so each of them has the probability "+
				"count / (draws × size of the class). A class drawn only once is hollow, because it may be far rarer than it looks.", movesText(c.counted.Group)))
		}
		if !c.counted.Group.Negation {
			return append(notes, "Without offsets an output can be exactly 0, which counts as false, so negation is no symmetry. Classes of such a run hold only the reorderings.")
		}
	}
	return notes
}

// membersShown is how many members of a class the inspector shows.
const membersShown = 8

func membersGallery(g symmetry.Group, members []boolfn.Table, size uint64) experiment.Gallery {
	gallery := experiment.Gallery{
		Title: fmt.Sprintf("Its class: %d of %s", len(members), counted(size, "member")),
		Help:  "These functions differ only " + movesText(g) + ", and are equally probable. The number is the complexity.",
	}
	for i, member := range members {
		lz := numeral.Digits(complexity.LZ(member), 4)
		gallery.Pictures = append(gallery.Pictures, experiment.Picture{Function: member.String(), Caption: lz, Detail: fmt.Sprintf("Member %d, complexity %s", i+1, lz)})
	}
	return gallery
}
