package dataset

import "io/fs"

// Until returns files that fail to read once stopped returns an error, so that a long Load can be cancelled.
func Until(stopped func() error, files fs.FS) fs.FS {
	if files == nil {
		return nil
	}
	return stoppableFS{files, stopped}
}

type stoppableFS struct {
	files   fs.FS
	stopped func() error
}

func (s stoppableFS) Open(name string) (fs.File, error) {
	file, err := s.files.Open(name)
	if err != nil {
		return nil, err
	}
	if folder, ok := file.(fs.ReadDirFile); ok {
		return stoppableFolder{stoppableFile{file, s.stopped}, folder.ReadDir}, nil
	}
	return stoppableFile{file, s.stopped}, nil
}

type stoppableFile struct {
	fs.File
	stopped func() error
}

func (f stoppableFile) Read(p []byte) (int, error) {
	if err := f.stopped(); err != nil {
		return 0, err
	}
	return f.File.Read(p)
}

// A stoppableFolder may be a folder: an os.File has ReadDir either way.
type stoppableFolder struct {
	stoppableFile
	readDir func(int) ([]fs.DirEntry, error)
}

func (f stoppableFolder) ReadDir(n int) ([]fs.DirEntry, error) { return f.readDir(n) }
