"""Questions about a database's layout, for work that must also run on a backup in an older one."""

from bot.store.files import Db


def tables_with(db: Db, column: str) -> list[str]:
    query = """SELECT tables.name FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
                WHERE tables.type = 'table' AND columns.name = ?"""
    return [table for (table,) in db.execute(query, (column,))]
