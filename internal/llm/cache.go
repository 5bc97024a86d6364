package llm

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Cache keeps accepted answers. A key is 64 hex digits that stand for the server, the model and
// the whole prompt; a value is JSON. Answers quote source code, so one cache serves one owner.
type Cache interface {
	Get(ctx context.Context, key string) (value []byte, found bool, err error)
	Put(ctx context.Context, key string, value []byte) error
}

// DirCache is a Cache in a folder that only its user can read.
type DirCache string

// Get implements Cache.
func (d DirCache) Get(_ context.Context, key string) ([]byte, bool, error) {
	value, err := os.ReadFile(filepath.Join(string(d), key))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, false, nil
	}
	return value, err == nil, err
}

// Put implements Cache. An entry that an interruption leaves half written is not JSON, and is
// asked for again.
func (d DirCache) Put(_ context.Context, key string, value []byte) error {
	if err := os.MkdirAll(string(d), 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(string(d), key), value, 0o600)
}
