// Package postgres runs a private Postgres in a data folder. It listens on a socket inside that
// folder and on no TCP port.
package postgres

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"go.uber.org/zap"

	"symexplainer/internal/process"
)

// ErrInUse means that another process runs the folder's Postgres.
var ErrInUse = errors.New("another symexplainer is using this data folder")

const (
	role = "symexplainer"
	// inheritedFolder is the descriptor by which Postgres's programs hold their folder.
	inheritedFolder = 3
	startTimeout    = 5 * time.Minute
	pollInterval    = 20 * time.Millisecond
	restartPause    = time.Second
)

// Server is a private Postgres.
type Server struct {
	folder   *os.File
	logPath  string
	owner    *os.File
	programs string
	account  *syscall.Credential
	log      *zap.Logger
	stop     context.CancelFunc
	stopped  chan struct{}
}

// Exists reports whether a data folder holds a database.
func Exists(dataDir string) bool {
	_, err := os.Stat(filepath.Join(dataDir, "postgres", "cluster"))
	return err == nil
}

// Attach reaches the Postgres that another process runs in a data folder.
func Attach(ctx context.Context, dataDir string) (*Server, error) {
	if folder, err := os.Open(filepath.Join(dataDir, "postgres")); err == nil {
		server := &Server{folder: folder}
		if server.answers(ctx) {
			return server, nil
		}
		server.Close()
	}
	return nil, fmt.Errorf("no service is running in %s: start `symexplainer serve` there, or pass --database-url", dataDir)
}

// Start runs the data folder's Postgres, creating it the first time, and restarts it if it dies.
func Start(ctx context.Context, dataDir string, log *zap.Logger) (*Server, error) {
	server := &Server{log: log, logPath: filepath.Join(dataDir, "postgres.log")}
	running, err := server.first(ctx, dataDir)
	if err != nil {
		server.Close()
		return nil, err
	}
	ctx, server.stop = context.WithCancel(context.WithoutCancel(ctx))
	server.stopped = make(chan struct{})
	go server.supervise(ctx, running)
	return server, nil
}

// URL is for use by this process only.
func (s *Server) URL() string {
	// Every setting is spelt out, so that no PG* variable meant for another database applies.
	settings := url.Values{"host": {process.FolderPath(s.folder, s.folder.Fd())}, "port": {"5432"}, "sslmode": {"disable"}}
	return "postgres://" + role + "@/postgres?" + settings.Encode()
}

// Close shuts Postgres down if this process started it.
func (s *Server) Close() {
	if s.stop != nil {
		s.stop()
		<-s.stopped
	}
	_ = s.folder.Close()
	_ = s.owner.Close()
}

// PID returns the id of the main Postgres process, or 0.
func (s *Server) PID() int { return s.number("postmaster.pid") }

// number returns the first line of one of the cluster's files, or 0.
func (s *Server) number(name string) int {
	text, _ := os.ReadFile(s.path("cluster", name))
	line, _, _ := strings.Cut(string(text), "\n")
	number, _ := strconv.Atoi(line)
	return number
}

func (s *Server) path(names ...string) string {
	return filepath.Join(s.folder.Name(), filepath.Join(names...))
}

func (s *Server) first(ctx context.Context, dataDir string) (running *instance, err error) {
	folder, err := filepath.Abs(filepath.Join(dataDir, "postgres"))
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	if s.folder, err = os.Open(folder); err != nil {
		return nil, err
	}
	if s.owner, err = os.OpenFile(filepath.Join(dataDir, "lock"), os.O_CREATE|os.O_RDWR, 0o600); err != nil {
		return nil, err
	}
	if !tryLock(s.owner) {
		return nil, fmt.Errorf("%s: %w", dataDir, ErrInUse)
	}
	if s.programs, err = findPrograms(s.number("PG_VERSION")); err != nil {
		return nil, err
	}
	if s.account, err = account(); err != nil {
		return nil, err
	}
	if err := s.handOver(); err != nil {
		return nil, err
	}
	return s.launch(ctx)
}

// handOver gives the folder to Postgres's account, as a new one or a restored copy needs.
func (s *Server) handOver() error {
	info, err := s.folder.Stat()
	if err != nil || s.account == nil || info.Sys().(*syscall.Stat_t).Uid == s.account.Uid {
		return err
	}
	return filepath.WalkDir(s.path(), func(path string, _ fs.DirEntry, err error) error {
		return errors.Join(err, os.Lchown(path, int(s.account.Uid), int(s.account.Gid)))
	})
}

func tryLock(file *os.File) bool {
	return syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil
}

type instance struct {
	process *os.Process
	ended   <-chan error
}

// shutDown asks for Postgres's fast shutdown, which rolls back and checkpoints.
func (i *instance) shutDown() {
	_ = i.process.Signal(syscall.SIGINT)
	<-i.ended
}

func (s *Server) launch(ctx context.Context) (*instance, error) {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	held, err := s.claim(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { _ = held.Close() }()
	inside := process.FolderPath(held, inheritedFolder)
	if err := s.create(held, inside); err != nil {
		return nil, err
	}
	running, err := s.run(held, "postgres", "-D", inside+"/cluster", "-k", inside, "-p", "5432", "-c", "listen_addresses=")
	if err != nil {
		return nil, err
	}
	for !s.answers(ctx) {
		select {
		case <-running.ended:
			return nil, s.failure("postgres")
		case <-ctx.Done():
			running.shutDown()
			return nil, fmt.Errorf("waiting for Postgres: %w", ctx.Err())
		case <-time.After(pollInterval):
		}
	}
	return running, nil
}

// claim returns the folder, locked. Every Postgres process inherits that lock, so it is free only
// when none from an earlier start is left, and the files that name their ids are then stale.
func (s *Server) claim(ctx context.Context) (*os.File, error) {
	held, err := os.Open(s.path())
	if err != nil {
		return nil, err
	}
	for !tryLock(held) {
		if pid := s.PID(); pid > 1 && s.answers(ctx) {
			_ = syscall.Kill(pid, syscall.SIGINT)
		}
		select {
		case <-ctx.Done():
			return nil, errors.Join(fmt.Errorf("waiting for an earlier Postgres to end: %w", ctx.Err()), held.Close())
		case <-time.After(pollInterval):
		}
	}
	_ = os.Remove(s.path("cluster", "postmaster.pid"))
	_ = os.Remove(s.path(".s.PGSQL.5432.lock"))
	return held, nil
}

// create makes the cluster under another name first, so that an interrupted start leaves none.
func (s *Server) create(held *os.File, inside string) error {
	if _, err := os.Stat(s.path("cluster")); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.RemoveAll(s.path("new")); err != nil {
		return err
	}
	running, err := s.run(held, "initdb", "-D", inside+"/new", "-U", role, "--auth=trust", "--encoding=UTF8", "--locale=C")
	if err != nil {
		return err
	}
	if <-running.ended != nil {
		return s.failure("initdb")
	}
	// Failed statements stay out of the log: their parameters hold users' source.
	settings := "shared_buffers = 512MB\nrandom_page_cost = 1.1\nwork_mem = 16MB\nlog_min_error_statement = panic\nlog_checkpoints = off\n"
	if err := os.WriteFile(s.path("new", "postgresql.auto.conf"), []byte(settings), 0o600); err != nil {
		return err
	}
	return os.Rename(s.path("new"), s.path("cluster"))
}

func (s *Server) run(held *os.File, program string, arguments ...string) (*instance, error) {
	output, err := os.OpenFile(s.logPath, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer func() { _ = output.Close() }()
	command := exec.Command(filepath.Join(s.programs, program), arguments...)
	command.Dir, command.Env = "/", []string{"PATH=" + os.Getenv("PATH"), "LC_ALL=C", "TZ=UTC"}
	command.Stdout, command.Stderr, command.ExtraFiles = output, output, []*os.File{held}
	command.SysProcAttr = &syscall.SysProcAttr{Credential: s.account}
	ended, err := process.Start(command, syscall.SIGINT)
	if err != nil {
		return nil, fmt.Errorf("starting Postgres: %w", err)
	}
	return &instance{process: command.Process, ended: ended}, nil
}

func (s *Server) failure(program string) error {
	return fmt.Errorf("%s failed: %s says why", program, s.logPath)
}

func (s *Server) answers(ctx context.Context) bool {
	connection, err := pgconn.Connect(ctx, s.URL())
	return err == nil && connection.Close(ctx) == nil
}

func (s *Server) supervise(ctx context.Context, running *instance) {
	defer close(s.stopped)
	for {
		select {
		case <-ctx.Done():
			running.shutDown()
			return
		case err := <-running.ended:
			s.log.Warn("Postgres ended; starting it again", zap.Error(err))
		}
		for running = nil; running == nil; {
			var err error
			if running, err = s.launch(ctx); err == nil {
				break
			}
			s.log.Error("Postgres did not start", zap.Error(err))
			select {
			case <-ctx.Done():
				return
			case <-time.After(restartPause):
			}
		}
	}
}
