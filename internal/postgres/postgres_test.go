package postgres

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
	"go.uber.org/zap"
)

func ask(t *testing.T, server *Server, sql string) (answer string, err error) {
	connection, err := pgx.Connect(t.Context(), server.URL())
	if err != nil {
		return "", err
	}
	defer func() { _ = connection.Close(t.Context()) }()
	err = connection.QueryRow(t.Context(), sql).Scan(&answer)
	return answer, err
}

func TestPrivatePostgres(t *testing.T) {
	closed := t.TempDir()
	require.NoError(t, os.Chmod(closed, 0o700))
	dataDir := filepath.Join(closed, strings.Repeat("a long, 'quoted' ñame ", 8))

	_, err := Attach(t.Context(), dataDir)
	require.ErrorContains(t, err, "no service is running")

	server, err := Start(t.Context(), dataDir, zap.NewNop())
	require.NoError(t, err)
	defer func() { server.Close() }()
	addresses, err := ask(t, server, "show listen_addresses")
	require.NoError(t, err)
	require.Empty(t, addresses)
	_, err = ask(t, server, "create table kept as select 'still here' as note")
	require.ErrorIs(t, err, pgx.ErrNoRows)

	_, err = Start(t.Context(), dataDir, zap.NewNop())
	require.ErrorIs(t, err, ErrInUse)
	attached, err := Attach(t.Context(), dataDir)
	require.NoError(t, err)
	attached.Close()

	killed := server.PID()
	require.NoError(t, syscall.Kill(killed, syscall.SIGKILL))
	require.Eventually(t, func() bool {
		note, _ := ask(t, server, "select note from kept")
		return note == "still here" && server.PID() != killed
	}, time.Minute, 20*time.Millisecond)

	last := server.PID()
	server.Close()
	require.Error(t, syscall.Kill(last, 0))
	server, err = Start(t.Context(), dataDir, zap.NewNop())
	require.NoError(t, err)
	note, err := ask(t, server, "select note from kept")
	require.NoError(t, err)
	require.Equal(t, "still here", note)
}

func TestMissingPostgres(t *testing.T) {
	folders := packageFolders
	defer func() { packageFolders = folders }()
	packageFolders = nil
	t.Setenv("PATH", t.TempDir())
	_, err := Start(t.Context(), t.TempDir(), zap.NewNop())
	require.ErrorIs(t, err, ErrNotInstalled)
	_, err = findPrograms(14)
	require.ErrorContains(t, err, "made by Postgres 14")
}
