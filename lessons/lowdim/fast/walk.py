"""Search among neighbours' neighbours. A point's friends are its nearest few, both ways."""

import numpy as np

from lowdim.fast.graph import as_matrix
from lowdim.fast.jit import kernel
from lowdim.fast.search import NUMBER, insert, squared_gap
from lowdim.fast.threads import by_rows, in_parallel, spans

FRIENDS = 10
ASKED = 32  # beyond these, neighbours mostly name the same friends again


def walk(keys: np.ndarray, points: np.ndarray, visited: np.ndarray) -> None:
    """Improve the list of each point i, from the cells that are not in `visited[i]`."""
    nearest, n = keys[:, 1 : 1 + FRIENDS] & NUMBER, len(points)
    links = as_matrix(nearest, np.ones(nearest.shape, bool), n)
    links = links + links.T
    # Fetching a point takes longer than measuring it, so it is first tried at a byte a column.
    unit = float(np.abs(points[:400]).max()) / 127

    def in_bytes(rows: slice) -> np.ndarray:
        return np.rint(points[rows] * (1 / unit)).clip(-127, 127).astype(np.int8)

    data = points, by_rows(in_bytes, points.shape), unit
    paths = visited, visited[:, 0].copy(), links.indptr, links.indices.view(np.uint32)
    in_parallel(lambda p: follow(data, paths, keys, p.start, p.stop), spans(n, max(1024, n // 256)))


@kernel
def follow(data: tuple, paths: tuple, keys: np.ndarray, first: int, last: int) -> None:
    """Ask the neighbours for their friends. One who proves near enough is asked in turn."""
    (points, coarse, unit), (visited, homes, starts, friends) = data, paths
    n, columns = points.shape
    named_for, visited_by = np.full(n, -1, np.int32), np.full(2**16, -1, np.int32)
    asked, strangers = np.empty(n, np.uint32), np.empty(n + 1, np.uint32)
    rough, reach = np.empty(n, np.int32), keys.view(np.float64)[:, -1]
    for i in range(first, last):
        for turn in range(visited.shape[1]):
            visited_by[visited[i, turn]] = i
        count = min(keys.shape[1], ASKED)
        for slot in range(count):
            asked[slot] = keys[i, slot] & NUMBER
        while count:
            named = new = 0
            for a in range(count):
                for link in range(np.uint64(starts[asked[a]]), np.uint64(starts[asked[a] + 1])):
                    j = strangers[named] = friends[link]
                    named += (named_for[j] != i) & (visited_by[homes[j]] != i)
                    named_for[j] = i
            for s in range(named):  # those who visited i's cell have met it too
                j, met = strangers[s], False
                for turn in range(visited.shape[1]):
                    met |= visited[j, turn] == homes[i]
                strangers[new] = j
                new += not met
            for s in range(new):  # in a loop of their own, many fetches overlap
                j, total = strangers[s], np.int32(0)
                for column in range(columns):
                    step = np.int16(coarse[i, column] - coarse[j, column])
                    total = np.int32(total + step * step)
                rough[s] = total
            count = 0
            for s in range(new):
                if rough[s] * unit**2 <= reach[i]:
                    j = asked[count] = strangers[s]
                    count += insert(keys, i, squared_gap(points, i, points, j), np.int64(j))
