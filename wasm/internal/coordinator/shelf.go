package coordinator

import (
	"cmp"
	"slices"
)

const (
	// heapBudget is for the runs that are put by as they are, and fileBudget for those that are files, which the browser keeps outside the tab.
	heapBudget = 256 << 20
	fileBudget = 512 << 20
	// leastBytes is what any run counts as, which limits their number.
	leastBytes  = 2 << 20
	mostAliases = 100
)

// A shelf holds the runs that the page has left, those that took longest first.
type shelf []*run

// add keeps a run if there is room. Where there is none, what is quickest to make again goes.
func (s *shelf) add(r *run) {
	if r == nil {
		return
	}
	*s = slices.Insert(*s, 0, r)
	slices.SortStableFunc(*s, func(a, b *run) int { return cmp.Compare(b.last.Elapsed, a.last.Elapsed) })
	furthest := r
	for _, other := range *s {
		if other.key == r.key && other.last.View.Progress > furthest.last.View.Progress {
			furthest = other
		}
	}
	heap, files := int64(heapBudget), int64(fileBudget)
	s.drop(func(each *run) bool {
		room, size := &heap, max(each.bytes, leastBytes)
		if each.driver == nil {
			room = &files
		}
		if size > *room || each.key == r.key && each != furthest {
			return true
		}
		*room -= size
		return false
	})
}

// drop ends the runs that are picked. It asks about each once, in order.
func (s *shelf) drop(picked func(*run) bool) {
	var kept shelf
	for _, r := range *s {
		if !picked(r) {
			kept = append(kept, r)
		} else if r.driver != nil {
			r.driver.Abandon()
		}
	}
	*s = kept
}

func (s *shelf) remove(r *run) {
	*s = slices.DeleteFunc(*s, func(other *run) bool { return other == r })
}
