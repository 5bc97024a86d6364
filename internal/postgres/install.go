package postgres

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// ErrNotInstalled says how to get Postgres.
var ErrNotInstalled = errors.New("no Postgres is installed: install it (apt install postgresql, brew install postgresql) or pass --database-url")

// packageFolders are where package managers keep server programs that they leave off the PATH.
var packageFolders = []string{
	"/usr/lib/postgresql/*/bin", "/usr/pgsql-*/bin", "/usr/libexec/postgresql*",
	"/opt/homebrew/opt/postgresql*/bin", "/usr/local/opt/postgresql*/bin",
}

// findPrograms returns the folder of the newest Postgres, or of the given major version.
func findPrograms(wanted int) (string, error) {
	var folders []string
	if onPath, err := exec.LookPath("postgres"); err == nil {
		if target, err := filepath.EvalSymlinks(onPath); err == nil {
			folders = append(folders, filepath.Dir(target))
		}
	}
	for _, pattern := range packageFolders {
		matches, _ := filepath.Glob(pattern)
		folders = append(folders, matches...)
	}
	versions := map[string]int{}
	folders = slices.DeleteFunc(folders, func(folder string) bool {
		versions[folder] = majorVersion(folder)
		return versions[folder] == 0 || wanted != 0 && versions[folder] != wanted
	})
	switch {
	case len(folders) > 0:
		return slices.MaxFunc(folders, func(a, b string) int { return cmp.Compare(versions[a], versions[b]) }), nil
	case wanted != 0:
		return "", fmt.Errorf("the data folder was made by Postgres %d, which is not installed: install that version", wanted)
	}
	return "", ErrNotInstalled
}

func majorVersion(folder string) (major int) {
	output, _ := exec.Command(filepath.Join(folder, "postgres"), "--version").Output()
	_, _ = fmt.Sscanf(strings.TrimPrefix(string(output), "postgres (PostgreSQL) "), "%d", &major)
	return major
}

// account returns whom Postgres runs as, since it refuses to be root, or nil for this user.
func account() (*syscall.Credential, error) {
	if os.Geteuid() != 0 {
		return nil, nil
	}
	for _, name := range []string{"postgres", "nobody"} {
		found, err := user.Lookup(name)
		if err != nil {
			continue
		}
		uid, uidErr := strconv.ParseUint(found.Uid, 10, 32)
		gid, gidErr := strconv.ParseUint(found.Gid, 10, 32)
		return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}, errors.Join(uidErr, gidErr)
	}
	return nil, errors.New("there is no user postgres or nobody to run Postgres as: add one, or pass --database-url")
}
