"""Navigate checks: courses, cruises, forks and fixes."""
