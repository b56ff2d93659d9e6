package sample

import (
	"errors"
	"fmt"
	"iter"
	"math/bits"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"simbias/core/experiment"
	"simbias/core/invalid"
	"simbias/core/numeral"
	"simbias/core/settings"
)

const (
	maxShards     = 100_000
	allowedShards = "i/n for slice i of n, with i from 1 to n and n up to 100000"
)

// A shard is one of several equal slices of the draws, numbered from 1.
type shard struct{ number, of uint64 }

func (s shard) String() string { return fmt.Sprintf("%d/%d", s.number, s.of) }

// parseShard reads i/n. No text means the whole run, 1/1.
func parseShard(text string) (shard, error) {
	if text == "" {
		return shard{1, 1}, nil
	}
	left, right, _ := strings.Cut(text, "/")
	number, err1 := strconv.ParseUint(strings.TrimSpace(left), 10, 64)
	of, err2 := strconv.ParseUint(strings.TrimSpace(right), 10, 64)
	if err1 != nil || err2 != nil || number < 1 || number > of || of > maxShards {
		return shard{}, fmt.Errorf("%s is not allowed; use %s", invalid.Quote(text), allowedShards)
	}
	return shard{number, of}, nil
}

func checkShard(text string) (string, error) {
	s, err := parseShard(text)
	if text == "" || err != nil {
		return "", err
	}
	return s.String(), nil
}

// slice returns the shard's draws, from first up to but without end.
func (s shard) slice(draws uint64) (first, end uint64) {
	boundary := func(i uint64) uint64 {
		high, low := bits.Mul64(draws, i)
		quotient, _ := bits.Div64(high, low, s.of)
		return quotient
	}
	return boundary(s.number - 1), boundary(s.number)
}

// joinShards adds up the finished shards of one run. It holds two tallies at a time.
func joinShards(files iter.Seq2[experiment.Saved, error]) (experiment.Saved, error) {
	var (
		whole experiment.Saved
		sum   *run
		names = map[uint64]string{} // of the files, by the number of their shard
	)
	for file, err := range files {
		if err != nil {
			return experiment.Saved{}, err
		}
		part, ok := file.Run.(*run)
		if !ok {
			return experiment.Saved{}, fmt.Errorf("%s: this is not a run of sample", file.Name)
		}
		if sum == nil {
			whole, sum = file, part
		}
		if err := checkPart(file, part, whole, sum.plan.shard.of, names); err != nil {
			return experiment.Saved{}, fmt.Errorf("%s: %w", file.Name, err)
		}
		if names[part.plan.shard.number] = file.Name; part != sum {
			sum.main.tally.Join(part.main.tally)
			part.main.tally = nil
			runtime.GC() // before the next file takes as much again
		}
	}
	if sum == nil {
		return experiment.Saved{}, errors.New("there are no shards to merge")
	}
	if err := checkComplete(names, sum.plan.shard.of); err != nil {
		return experiment.Saved{}, err
	}
	values, err := whole.Settings.With(settings.Query{{Key: "shard"}})
	if err == nil {
		sum.plan, err = planOf(values)
	}
	whole.Settings, sum.main.order = values, sum.plan.main
	return whole, err
}

// checkPart says why a file cannot be joined to the first, and to the others that have been named.
func checkPart(file experiment.Saved, part *run, first experiment.Saved, shards uint64, names map[uint64]string) error {
	for _, key := range file.Settings.Differences(first.Settings) {
		if key != "shard" && !slices.Contains(presentationKeys, key) {
			return fmt.Errorf("the settings do not match: it has %s %s, but %s has %s",
				key, invalid.Quote(file.Settings.Text(key)), first.Name, invalid.Quote(first.Settings.Text(key)))
		}
	}
	s := part.plan.shard
	if s.of != shards {
		return fmt.Errorf("it is shard %s, but %s is one of %d, so their draws may overlap; split the run one way only", s, first.Name, shards)
	}
	if other, ok := names[s.number]; ok {
		return fmt.Errorf("it overlaps %s: both are shard %s", other, s)
	}
	if !part.main.finished() {
		return fmt.Errorf("shard %s is unfinished, with %s of %s; resume it first", s, numeral.Whole(part.main.draws()), counted(part.main.size(), "draw"))
	}
	return nil
}

func checkComplete(names map[uint64]string, shards uint64) error {
	var missing []string
	for i := uint64(1); i <= shards; i++ {
		if _, ok := names[i]; ok {
			continue
		}
		// A long gap is named by its ends.
		last := i
		for _, ok := names[last+1]; !ok && last < shards; _, ok = names[last+1] {
			last++
		}
		if text := (shard{i, shards}).String(); last < i+4 {
			missing = append(missing, text)
		} else {
			missing, i = append(missing, text+" to "+shard{last, shards}.String()), last
		}
	}
	if len(missing) > 0 {
		return fmt.Errorf("%d of %d shards given; missing: %s", len(names), shards, strings.Join(missing, ", "))
	}
	return nil
}
