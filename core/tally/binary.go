package tally

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"

	"simbias/core/tally/record"
)

// The binary form is a series of records. The first holds the version, the totals and the
// histograms; the others hold whole entries. docs/formats.md gives the layout.
const (
	version     = 1
	recordBytes = 1 << 16
)

// Write saves the tally, a small piece at a time.
func (t *Tally) Write(w *record.Writer) error {
	var data []byte
	header := []uint64{version, uint64(t.length), t.salt, uint64(t.level), math.Float64bits(t.ceiling), t.draws, uint64(t.size)}
	watched := []uint64{0, 0, 0}
	if t.watch.on {
		watched = []uint64{1, t.watch.hash, t.watch.count}
	}
	for _, numbers := range [][]uint64{header, watched, t.ones, t.phrases} {
		for _, x := range numbers {
			data = binary.AppendUvarint(data, x)
		}
	}
	for e := 0; ; {
		if err := w.Write(data); err != nil || e == t.size {
			return err
		}
		for data = data[:0]; e < t.size && len(data) < recordBytes; e++ {
			count, function, n := t.entry(e)
			for _, word := range function {
				data = binary.LittleEndian.AppendUint64(data, word)
			}
			data = binary.AppendUvarint(binary.AppendUvarint(data, *count), uint64(n.phrases))
			data = binary.AppendUvarint(data, uint64(n.level))
		}
	}
}

// Read fills an empty tally with one that was saved with the same inputs, memory
// and seed. After an error the tally is of no use.
func (t *Tally) Read(r *record.Reader) error {
	size, err := t.readHeader(r)
	if err != nil {
		return err
	}
	unclaimed, function := t.draws, make([]uint64, t.width)
	for t.size < size {
		data, err := r.Read()
		if err != nil {
			return err
		}
		for d := (decoder{data: data}); len(d.data) > 0; {
			for i := range function {
				function[i] = d.word()
			}
			count, phrases, level := d.number(unclaimed), d.number(uint64(len(t.phrases)-1)), int(d.number(uint64(t.level)))
			hash := t.hash(function)
			if d.bad || t.size == size || count == 0 || !t.plausible(function, count, phrases) ||
				level > luck(hash) || level < t.level-favour(count) || t.find(function, hash) >= 0 {
				return record.ErrDamaged
			}
			unclaimed -= count
			t.insert(function, hash, count, note{phrases: uint16(phrases), level: uint8(level)})
		}
	}
	if t.Exact() && unclaimed > 0 {
		return record.ErrDamaged
	}
	t.redigest()
	return nil
}

// plausible reports whether the histograms and the group allow such an entry.
func (t *Tally) plausible(key []uint64, count, phrases uint64) bool {
	function, fixing := t.split(key)
	return bits.Len64(function[0]) <= t.length && fixing > 0 && t.classes.order%fixing == 0 && (t.byClass() || t.phrases[phrases] >= count)
}

func (t *Tally) readHeader(r *record.Reader) (size int, err error) {
	data, err := r.Read()
	if err != nil {
		return 0, err
	}
	d := decoder{data: data}
	if v := d.number(math.MaxUint64); v > version {
		return 0, fmt.Errorf("its counts have format %d, from a newer simbias; this one reads up to format %d, so please update it", v, version)
	}
	matches := d.number(math.MaxUint64) == uint64(t.length) && d.number(math.MaxUint64) == t.salt
	t.level = int(d.number(maxSavedLevel))
	t.ceiling = math.Float64frombits(d.number(math.Float64bits(1)))
	t.draws = d.number(MaxScore / t.classes.order)
	size = int(d.number(uint64(t.capacity)))
	t.watch = watch{d.number(1) == 1, d.number(math.MaxUint64), d.number(t.draws)}
	for _, histogram := range [][]uint64{t.ones, t.phrases} {
		left := t.draws
		for i := range histogram {
			histogram[i] = d.number(left)
			left -= histogram[i]
		}
		matches = matches && left == 0
	}
	if !matches || d.bad || len(d.data) > 0 {
		return 0, record.ErrDamaged
	}
	return size, nil
}

// maxSavedLevel is more than 2^50 draws could reach.
const maxSavedLevel = 50

// A decoder reads numbers. Once one is missing or too large it is bad, and returns zeros.
type decoder struct {
	data []byte
	bad  bool
}

func (d *decoder) number(most uint64) uint64 {
	x, size := binary.Uvarint(d.data)
	if size <= 0 || x > most {
		*d = decoder{bad: true}
		return 0
	}
	d.data = d.data[size:]
	return x
}

func (d *decoder) word() uint64 {
	if len(d.data) < 8 {
		*d = decoder{bad: true}
		return 0
	}
	x := binary.LittleEndian.Uint64(d.data)
	d.data = d.data[8:]
	return x
}
