SELECT rank, step, name, start_ns, duration_ns, id
FROM slices
WHERE name ILIKE '%synchronize%' OR name = 'aten::item'
ORDER BY duration_ns DESC
LIMIT 100
