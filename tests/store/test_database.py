import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import NullPool, create_engine

from bridgehead.store import Store, StoreError, schema
from bridgehead.store.database import database_url
from tests.databases import sql
from tests.store.cards import dealt


def test_games_live_in_the_users_data_folder(data_folder):
    with Store():
        assert [path.parent.name for path in data_folder.rglob("games.db")] == ["bridgehead"]


def test_the_environment_moves_the_data_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("BRIDGEHEAD_DATA", str(tmp_path / "club" / "games"))
    with Store():
        assert (tmp_path / "club" / "games" / "games.db").is_file()


@pytest.mark.parametrize("name", ["plain.db", "new folder/50% für #1.db"])
def test_a_plain_path_is_a_sqlite_file(monkeypatch, tmp_path, name):
    monkeypatch.chdir(tmp_path)
    with Store(name) as store:
        game_id = store.add(dealt())
    with Store(tmp_path / name) as store:
        assert store.label(game_id).title == "Three Crowns"


@pytest.mark.parametrize("location", [":memory:", "sqlite://"])
def test_a_database_in_memory_is_the_same_in_every_thread(location):
    with Store(location) as store, ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: store.add(dealt()), range(8)))
        assert store.count() == 8


@pytest.mark.every_database
def test_the_migrations_lead_to_the_tables_that_the_code_uses(store, db_url):
    config = Config()
    config.set_main_option("script_location", "bridgehead.store:migrations")
    assert ScriptDirectory.from_config(config).get_heads() == [schema.HEAD]
    with create_engine(database_url(db_url), poolclass=NullPool).connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_a_current_database_opens_without_alembic(store, db_url):
    script = "import sys; from bridgehead.store import Store; Store(sys.argv[1]); print('alembic' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script, db_url], text=True).strip() == "False"


@pytest.mark.every_database
def test_several_stores_may_set_up_one_new_database_at_once(db_url):
    with ThreadPoolExecutor(4) as pool:
        stores = list(pool.map(Store, [db_url] * 4))
    for store in stores:
        store.add(dealt())
        store.close()
    assert sql(db_url, "SELECT count(*) FROM games") == [(4,)]


@pytest.mark.every_database
def test_no_tables_are_added_to_another_programs_database(db_url):
    sql(db_url, "CREATE TABLE recipes (name TEXT)")
    with pytest.raises(StoreError, match="another program"):
        Store(db_url)
    sql(db_url, "CREATE TABLE games (name TEXT)")  # the name is still free


@pytest.mark.parametrize(
    ("version", "complaint"), [("0099", "newer Bridgehead .schema 0099"), ("ae1027a6acf", "another program")]
)
@pytest.mark.every_database
def test_a_database_that_we_cannot_read_is_refused_and_left_alone(store, db_url, version, complaint):
    store.add(dealt())
    sql(db_url, "UPDATE alembic_version SET version_num = ?", version)
    with pytest.raises(StoreError, match=complaint):
        Store(db_url)
    assert sql(db_url, "SELECT version_num, (SELECT count(*) FROM games) FROM alembic_version") == [(version, 1)]


def test_a_failed_migration_leaves_no_half_made_tables(db_url):
    sql(db_url, "CREATE VIEW frames AS SELECT 1")
    with pytest.raises(StoreError, match="frames already exists"):
        Store(db_url)
    assert sql(db_url, "SELECT name FROM sqlite_master") == [("frames",)]


def test_a_place_that_is_no_database_gives_one_clear_line(tmp_path):
    letter = tmp_path / "letter.txt"
    letter.write_text("Dear Sir, " * 100)
    for location, complaint in {
        letter: "file is not a database",
        tmp_path: "it is a folder",
        letter / "games.db": "Cannot open the database",
        "://": "not a database URL",
        "nosuch://anna:hunter2@/games": "nosuch",
    }.items():
        with pytest.raises(StoreError, match=complaint) as refusal:
            Store(location)
        assert "\n" not in str(refusal.value) and "hunter2" not in str(refusal.value)
    assert letter.read_text() == "Dear Sir, " * 100
