package complexity

import (
	"cmp"
	"math"
	"slices"

	"simbias/core/boolfn"
)

// searchBudget limits the pairs of input and prime that one search may look at.
const searchBudget = 3_000_000

// A cover is the problem of covering the ones of a function with prime implicants
// at the least cost, and the best solution so far. It starts greedily, and
// improves by branch and bound.
type cover struct {
	negated bool
	primes  []cube
	costs   []int32
	options [][]int32 // for each input, the primes that hold it
	ones    []int     // the inputs to cover, those with the fewest options first

	chosen []int32
	cost   int32

	// The state of the search.
	limit  int32 // only covers that cost less are of interest
	budget int
	held   []int32 // for each input, how many primes of path hold it
	path   []int32
	banned []bool
	slack  []int32
}

func newCover(t boolfn.Table, negated bool) *cover {
	c := &cover{negated: negated, primes: primeImplicants(t), options: make([][]int32, t.Len()), held: make([]int32, t.Len())}
	c.costs, c.banned, c.slack = make([]int32, len(c.primes)), make([]bool, len(c.primes)), make([]int32, len(c.primes))
	for p, prime := range c.primes {
		c.costs[p] = prime.cost(negated)
		for x := range prime.members(t.Len()) {
			c.options[x] = append(c.options[x], int32(p))
		}
	}
	for x, options := range c.options {
		if len(options) > 0 {
			c.ones = append(c.ones, x)
		}
	}
	slices.SortStableFunc(c.ones, func(a, b int) int { return cmp.Compare(len(c.options[a]), len(c.options[b])) })
	c.startGreedily()
	return c
}

func (c *cover) terms() []cube {
	terms := make([]cube, len(c.chosen))
	for i, p := range c.chosen {
		terms[i] = c.primes[p]
	}
	return terms
}

func (c *cover) hold(p, change int32) {
	for x := range c.primes[p].members(len(c.held)) {
		c.held[x] += change
		c.budget--
	}
}

// startGreedily gives the hardest input left the prime that covers most for its
// cost, until none is left, and then drops the primes that later ones made needless.
func (c *cover) startGreedily() {
	gain := make([]int32, len(c.primes))
	for _, options := range c.options {
		for _, p := range options {
			gain[p]++
		}
	}
	var taken []int32
	for _, x := range c.ones {
		if c.held[x] > 0 {
			continue
		}
		best := slices.MaxFunc(c.options[x], func(p, q int32) int { return cmp.Compare(gain[p]*c.costs[q], gain[q]*c.costs[p]) })
		taken = append(taken, best)
		for y := range c.primes[best].members(len(c.held)) {
			if c.held[y]++; c.held[y] == 1 {
				for _, p := range c.options[y] {
					gain[p]--
				}
			}
		}
	}
	slices.SortStableFunc(taken, func(p, q int32) int { return cmp.Compare(c.costs[q], c.costs[p]) })
	for _, p := range taken {
		needed := false
		for x := range c.primes[p].members(len(c.held)) {
			needed = needed || c.held[x] == 1
		}
		if needed {
			c.chosen, c.cost = append(c.chosen, p), c.cost+c.costs[p]
		} else {
			c.hold(p, -1)
		}
	}
	clear(c.held)
}

// improve looks for the cheapest cover that costs less than limit, and reports whether it looked everywhere.
func (c *cover) improve(limit int32) bool {
	c.limit, c.budget = limit, searchBudget
	return c.search(c.ones, 0)
}

// search extends path, which costs spent and covers at least all ones but those open.
func (c *cover) search(open []int, spent int32) (complete bool) {
	c.budget -= len(open)
	open = slices.DeleteFunc(slices.Clone(open), func(x int) bool { return c.held[x] > 0 })
	if len(open) == 0 {
		if spent < c.limit {
			c.chosen, c.cost, c.limit = slices.Clone(c.path), spent, spent
		}
		return true
	}
	if c.budget < 0 {
		return false
	}
	room := c.limit - spent - c.lowerBound(open)
	if room <= 0 {
		return true
	}
	var bans []int32
	ban := func(p int32) { c.banned[p], bans = true, append(bans, p) }
	defer func() {
		for _, p := range bans {
			c.banned[p] = false
		}
	}()
	forced, fewest := c.narrow(open, room, ban)
	if len(forced) > 0 {
		return c.try(forced, open, spent)
	}
	slices.SortStableFunc(fewest, func(p, q int32) int { return cmp.Compare(c.slack[p], c.slack[q]) })
	for i, p := range fewest {
		if !c.try(fewest[i:i+1], open, spent) {
			return false
		}
		ban(p)
	}
	return true
}

func (c *cover) try(primes []int32, open []int, spent int32) (complete bool) {
	c.path = append(c.path, primes...)
	for _, p := range primes {
		c.hold(p, 1)
		spent += c.costs[p]
	}
	complete = c.search(open, spent)
	for _, p := range primes {
		c.hold(p, -1)
	}
	c.path = c.path[:len(c.path)-len(primes)]
	return complete
}

// lowerBound prices the open inputs so that no prime holds more than it costs: a
// solution of the dual linear program. It leaves in slack what each prime has to spare.
func (c *cover) lowerBound(open []int) (bound int32) {
	const hopeless = math.MaxInt32 / 2
	copy(c.slack, c.costs)
	c.budget -= len(c.slack) / 8
	for _, x := range open {
		price := int32(hopeless)
		for _, p := range c.options[x] {
			if !c.banned[p] {
				price = min(price, c.slack[p])
			}
		}
		c.budget -= len(c.options[x])
		if price == hopeless {
			return hopeless
		}
		if price > 0 {
			bound += price
			for _, p := range c.options[x] {
				c.slack[p] -= price
			}
		}
	}
	return bound
}

// narrow bans the primes whose slack would use up the room. It returns those that are then
// the only option of some input, and the options of the input that has the fewest.
func (c *cover) narrow(open []int, room int32, ban func(int32)) (forced, fewest []int32) {
	var left []int32
	for i, x := range open {
		left = left[:0]
		for _, p := range c.options[x] {
			switch {
			case c.banned[p]:
			case c.slack[p] >= room:
				ban(p)
			default:
				left = append(left, p)
			}
		}
		c.budget -= len(c.options[x])
		if len(left) == 1 {
			forced = append(forced, left[0])
		} else if i == len(forced) || len(left) < len(fewest) {
			fewest = append(fewest[:0], left...)
		}
	}
	slices.Sort(forced)
	return slices.Compact(forced), fewest
}
