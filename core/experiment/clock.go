package experiment

import (
	"fmt"
	"time"
)

// A stopwatch adds up the time between its starts and stops.
type stopwatch struct {
	total time.Duration
	since time.Time // zero while stopped
}

func (s *stopwatch) start() {
	if s.since.IsZero() {
		s.since = time.Now()
	}
}

func (s *stopwatch) stop() { s.total, s.since = s.elapsed(), time.Time{} }

func (s *stopwatch) elapsed() time.Duration {
	if s.since.IsZero() {
		return s.total
	}
	return s.total + time.Since(s.since)
}

// A Meter works out speed and time left from a run's recent snapshots.
type Meter struct{ readings []reading }

type reading struct {
	seconds, progress float64
	count             uint64
}

// Read takes the next snapshot. It returns units a second and the time left, each 0 while unknown.
func (m *Meter) Read(s Snapshot) (rate float64, left time.Duration) {
	now := reading{s.Elapsed.Seconds(), s.View.Progress, s.View.Count}
	if n := len(m.readings); n > 0 && (now.count < m.readings[n-1].count || now.progress < m.readings[n-1].progress) {
		m.readings = nil
	}
	if n := len(m.readings); n == 0 || now.seconds > m.readings[n-1].seconds {
		m.readings = append(m.readings, now)
	}
	// Steady counts are read over a short time. Progress that comes in lumps needs the whole run.
	const window = 3.0
	for s.View.Count > 0 && len(m.readings) > 2 && now.seconds-m.readings[1].seconds > window {
		m.readings = m.readings[1:]
	}
	if s.View.Count == 0 && len(m.readings) > 2 {
		m.readings = append(m.readings[:1], now)
	}
	first := m.readings[0]
	seconds := now.seconds - first.seconds
	if seconds <= 0 {
		return 0, 0
	}
	if gained := now.progress - first.progress; gained > 0 && now.seconds > 2 && seconds > 1.5 {
		const year = 365 * 24 * 3600
		left = time.Duration(min(seconds*(1-now.progress)/gained, 100*year) * float64(time.Second))
	}
	return float64(now.count-first.count) / seconds, left
}

// Roughly writes a duration as people say it.
func Roughly(d time.Duration) string {
	switch {
	case d < 90*time.Second:
		return fmt.Sprintf("%.0f s", max(1, d.Seconds()))
	case d < 90*time.Minute:
		return fmt.Sprintf("%.0f min", d.Minutes())
	case d < 48*time.Hour:
		return fmt.Sprintf("%.1f h", d.Hours())
	}
	return fmt.Sprintf("%.0f days", d.Hours()/24)
}
