package project

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"

	"symexplainer/pkg/solidity/parser"
	"symexplainer/pkg/solidity/source"
)

// The limits on one input.
const (
	// MaxSourceBytes limits one Solidity file.
	MaxSourceBytes = parser.MaxSourceSize
	// MaxTotalBytes limits the Solidity files together.
	MaxTotalBytes = 64 << 20
	// MaxFiles limits the number of Solidity files.
	MaxFiles = 20_000
	// MaxDocumentBytes limits a JSON file, or an archive as it is packed.
	MaxDocumentBytes = 64 << 20
	// MaxUnpackedBytes limits a tar archive, all of which has to be unpacked.
	MaxUnpackedBytes = 256 << 20
	// MaxEntries limits the files and folders, of any kind, in an archive or a scanned folder.
	MaxEntries = 200_000
	// MaxRemappings limits the remappings of one project.
	MaxRemappings = 2_000
)

// budget counts an input's sources against the limits.
type budget struct {
	files, bytes int
}

func (b *budget) spend(name string, size int) error {
	if size > MaxSourceBytes {
		return tooLarge(name, MaxSourceBytes)
	}
	b.files++
	b.bytes += size
	return b.check()
}

func (b *budget) check() error {
	switch {
	case b.files > MaxFiles:
		return failure(source.Limit, "the input has more than %d Solidity files, the limit", MaxFiles)
	case b.bytes > MaxTotalBytes:
		return failure(source.Limit, "the input has more than %d MiB of Solidity, the limit", MaxTotalBytes>>20)
	}
	return nil
}

// readFile reads the file at path, which errors call name.
func readFile(name, path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(name, err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, unreadable(name, err)
	}
	return readAll(name, file, info.Size(), limit)
}

// readAll reads a stream that claims to have size bytes, or 0 if it does not say.
func readAll(name string, reader io.Reader, size int64, limit int) ([]byte, error) {
	if size < 0 || size > int64(limit) {
		return nil, tooLarge(name, limit)
	}
	var data []byte
	var err error
	reader = io.LimitReader(reader, int64(limit)+1)
	if size == 0 {
		data, err = io.ReadAll(reader)
	} else {
		buffer := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		_, err = buffer.ReadFrom(reader)
		data = buffer.Bytes()
	}
	if err != nil {
		return nil, unreadable(name, err)
	}
	if len(data) > limit {
		return nil, tooLarge(name, limit)
	}
	return data, nil
}

func failure(code source.Code, format string, args ...any) error {
	return source.Errorf(code, source.Span{}, format, args...)
}

func tooLarge(name string, limit int) error {
	return failure(source.Limit, "%s is larger than %d MiB, the limit", name, limit>>20)
}

func tooManyEntries(name string) error {
	return failure(source.Limit, "%s holds more than %d files and folders, the limit", name, MaxEntries)
}

func unreadable(name string, err error) error {
	if known, ok := errors.AsType[*source.Error](err); ok {
		return known
	}
	if withPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = withPath.Err
	}
	return failure(source.Unreadable, "cannot read %s: %v", name, err)
}
