package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"simbias/core/experiment"
	"simbias/core/numeral"
)

const (
	barSteps = 1000
	// logInterval spaces the lines of progress that go to a file or pipe.
	logInterval = 5 * time.Second
)

// progress reports on standard error: a bar in a terminal, and otherwise a line now and then.
type progress struct {
	terminal
	quiet    bool
	interval time.Duration
	meter    experiment.Meter

	lock     sync.Mutex // announcements come from the run's goroutine
	bar      *progressbar.ProgressBar
	nextLine time.Time
	warned   []string
}

func newProgress(t terminal, quiet bool) *progress {
	p := &progress{terminal: t, quiet: quiet, interval: 250 * time.Millisecond, nextLine: time.Now().Add(time.Second)}
	if file, ok := t.log.(*os.File); ok && !quiet && term.IsTerminal(int(file.Fd())) {
		p.bar = progressbar.NewOptions(barSteps, progressbar.OptionSetWriter(file), progressbar.OptionSetWidth(16),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false), progressbar.OptionShowDescriptionAtLineEnd())
	}
	return p
}

func (p *progress) show(driver *experiment.Driver) {
	if p.quiet || p.bar == nil && time.Now().Before(p.nextLine) {
		return
	}
	s := driver.Snapshot()
	p.warn(s.View)
	rate, left := p.meter.Read(s)
	parts := []string{s.View.Status}
	if s.View.Count > 0 && rate > 0 {
		parts = []string{fmt.Sprintf("%s %s, %s/s", numeral.Whole(s.View.Count), s.View.Unit, numeral.Number(rate))}
	}
	if left > 0 {
		parts = append(parts, experiment.Roughly(left)+" left")
	}

	p.lock.Lock()
	defer p.lock.Unlock()
	if p.bar == nil {
		p.nextLine = time.Now().Add(logInterval)
		p.say("%3.0f%% %s", 100*s.View.Progress, strings.Join(parts, ", "))
		return
	}
	p.bar.Describe(strings.Join(parts, ", "))
	_ = p.bar.Set(min(barSteps-1, int(s.View.Progress*barSteps))) // a bar that cannot be drawn is no reason to stop
}

func (p *progress) clear() {
	p.lock.Lock()
	defer p.lock.Unlock()
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

func (p *progress) announce(text string) {
	p.clear()
	if !p.quiet {
		p.say("%s", printable(text))
	}
}

// warn prints each of a view's warnings once, however quiet the command is.
func (p *progress) warn(view experiment.View) {
	for _, warning := range view.Warnings {
		if !slices.Contains(p.warned, warning) {
			p.warned = append(p.warned, warning)
			p.clear()
			p.say("Warning: %s", printable(warning))
		}
	}
}

func (p *progress) conclude(last experiment.Snapshot) {
	if !p.quiet {
		p.say("100%% in %.1f s", last.Elapsed.Seconds())
	}
}
