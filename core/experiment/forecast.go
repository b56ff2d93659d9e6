package experiment

import (
	"fmt"
	"strings"
	"time"

	"simbias/core/cost"
	"simbias/core/invalid"
	"simbias/core/numeral"
	"simbias/internal/job"
)

// AtOnce is how many jobs of that many bytes each fit in memory beside what a run holds, and at least one.
func (e Env) AtOnce(held, each float64) int {
	return int(max(1, min(1<<20, (float64(e.Memory)-held)/each)))
}

// Admit refuses work that needs more bytes than there are. It names the key at fault, what was asked and what to use.
func (e Env) Admit(bytes float64, key, asked, remedy string) error {
	if limit := float64(e.Memory); limit > 0 && bytes > limit {
		return invalid.Errorf(key, "%s needs about %s, and the limit here is %s; use %s", asked, inBytes(bytes), inBytes(limit), remedy)
	}
	return nil
}

// Expect is Forecast for a run that gives no warning of its own. A grid of runs adds up what they expect.
func (e Env) Expect(run cost.Cost) {
	if e.rehearsal != nil {
		e.rehearsal(run)
		panic("the rehearsal is over") // and its caller recovers, so that the run need not know
	}
}

// Forecast warns of a run that is long or large. Its seconds are native ones, with the work already shared among the workers.
func (e Env) Forecast(c *job.Context, run cost.Cost, caveat string) {
	e.Expect(run)
	const long, large, century = 10, 400e6, 100 * 365 * 24 * 3600
	wall := min(run.Seconds*max(1, e.Slowdown), century)
	if e.Unseen || wall <= long && run.Bytes <= large {
		return
	}
	text := "Expect roughly " + Roughly(time.Duration(wall*float64(time.Second)))
	if run.Bytes >= 1e6 {
		text += fmt.Sprintf(" and %s of memory", inBytes(run.Bytes))
	}
	if text = strings.TrimSpace(text + ". " + caveat); !c.Foretell(text) {
		c.Announce(text)
	} else if run.Bytes > large {
		c.Announce(fmt.Sprintf("This run may take %s of memory.", inBytes(run.Bytes)))
	}
}

func inBytes(bytes float64) string {
	if bytes >= 995e6 {
		return numeral.Digits(bytes/1e9, 2) + " GB"
	}
	return numeral.Digits(bytes/1e6, 2) + " MB"
}
