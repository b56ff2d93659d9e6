package tally

import (
	"bytes"
	"errors"
	"reflect"
	"strings"
	"testing"

	"simbias/core/tally/record"
)

func saved(t testing.TB, tally *Tally) []byte {
	var file bytes.Buffer
	if err := tally.Write(record.NewWriter(&file)); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func read(file []byte, memory int64) (*Tally, error) {
	tally := New(7, memory, 1)
	return tally, tally.Read(record.NewReader(bytes.NewReader(file)))
}

func reread(t testing.TB, tally *Tally, memory int64) *Tally {
	again, err := read(saved(t, tally), memory)
	if err != nil {
		t.Fatal(err)
	}
	return again
}

func TestSavedTallyGoesOnAlike(t *testing.T) {
	draws := zipfDraws(60_000, 1)
	for _, memory := range []int64{plenty, 30_000} {
		for _, at := range []int{0, 20_000} {
			resumed := reread(t, tallyOf(draws.slice(0, at), memory, 1), memory)
			resumed.Add(draws.slice(at, 60_000))
			if whole := tallyOf(draws, memory, 1); !reflect.DeepEqual(shown(resumed), shown(whole)) || !bytes.Equal(saved(t, resumed), saved(t, whole)) {
				t.Errorf("memory %d, saved at %d: it differs from an unbroken run", memory, at)
			}
		}
	}
}

func TestEveryCutAndEveryFlippedByteIsFound(t *testing.T) {
	file := saved(t, tallyOf(zipfDraws(30, 1), 0, 1))
	for i := range file {
		if _, err := read(file[:i], 0); !errors.Is(err, record.ErrCutShort) {
			t.Fatalf("cut at %d: %v", i, err)
		}
		file[i] ^= 4
		if _, err := read(file, 0); err == nil {
			t.Fatalf("byte %d can change unseen", i)
		}
		file[i] ^= 4
	}
}

func sealed(records ...[]byte) []byte {
	var file bytes.Buffer
	w := record.NewWriter(&file)
	for _, data := range records {
		_ = w.Write(data)
	}
	return file.Bytes()
}

func TestNewerVersion(t *testing.T) {
	if _, err := read(sealed([]byte{version + 1}), 0); err == nil || !strings.Contains(err.Error(), "newer") {
		t.Error(err)
	}
}

// FuzzRead gets past the checksums, by making them for whatever it tries.
func FuzzRead(f *testing.F) {
	for _, draws := range []int{5, 500} {
		r := record.NewReader(bytes.NewReader(saved(f, tallyOf(zipfDraws(draws, 1), 0, 1))))
		header, _ := r.Read()
		header = bytes.Clone(header)
		entries, _ := r.Read()
		f.Add(header, entries)
	}
	more := zipfDraws(600, 2)
	f.Fuzz(func(t *testing.T, header, entries []byte) {
		tally, err := read(sealed(header, entries), 0)
		if err != nil {
			return
		}
		for _, function := range tally.Top(5) {
			tally.Find(function.Table)
		}
		tally.Add(more)
		if !reflect.DeepEqual(tally.Top(400), reread(t, tally, 0).Top(400)) {
			t.Fatal("what was accepted does not survive saving")
		}
		shown(tally)
	})
}
