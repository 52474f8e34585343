SELECT run, rank, any_value(ranks.caused_wait_ns) AS caused_wait_ns, avg(steps.computing_ns) AS computing_ns, avg(steps.free_ns) AS free_ns
FROM ranks JOIN steps USING (run, rank)
GROUP BY run, rank
ORDER BY caused_wait_ns DESC
