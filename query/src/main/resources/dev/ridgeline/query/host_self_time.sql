SELECT name, count(*) AS calls, sum(self_ns) AS self_ns
FROM slices
WHERE kind IN ('host_op', 'launch')
GROUP BY name
ORDER BY self_ns DESC
LIMIT 100
