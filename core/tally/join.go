package tally

// Join adds the counts of another tally, of the same inputs and seed but other
// draws, which must not be used afterwards.
//
// A function's total is known if each tally either holds it or, given its luck,
// would hold it had it been drawn there. So its level is the higher of its two
// levels, where a tally that lacks it counts with the tally's own.
func (t *Tally) Join(other *Tally) {
	t.draws += other.draws
	for i, draws := range other.ones {
		t.ones[i] += draws
	}
	for i, draws := range other.phrases {
		t.phrases[i] += draws
	}
	t.ceiling = max(t.ceiling, other.ceiling)
	t.watch.on = t.watch.on && other.watch.on && t.watch.hash == other.watch.hash
	t.watch.count += other.watch.count
	ownLevel := uint8(t.level)
	t.level = max(t.level, other.level)

	t.filter(func(count *uint64, function []uint64, n *note) bool {
		hash := t.hash(function)
		e := other.find(function, hash)
		if e < 0 {
			n.level = max(n.level, uint8(other.level))
			return luck(hash) >= int(n.level)
		}
		theirCount, _, theirNote := other.entry(e)
		n.level = max(n.level, theirNote.level)
		*count, *theirCount = *count+*theirCount, 0
		return true
	})
	for e := range other.size {
		count, function, n := other.entry(e)
		hash := t.hash(function)
		if n.level = max(n.level, ownLevel); *count == 0 || luck(hash) < int(n.level) {
			continue
		}
		if t.size == t.capacity {
			t.thin()
		}
		if t.survives(*count, hash, n) {
			t.insert(function, hash, *count, *n)
		}
	}
	t.redigest()
}
