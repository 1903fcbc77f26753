// name: exists
RETURN EXISTS { (:WordList) } AS found;

// name: word_lists
MATCH (list:WordList) WITH list ORDER BY list.name, list._file RETURN collect(list._groups) AS lists;

// name: synonyms
// A table may give translations as plain synonyms. MeSH has none.
MATCH (e:Entity) WHERE e.vocabulary <> 'mesh' AND e.synonyms <> []
RETURN collect([e.name, e.synonyms]) AS concepts;

// name: word_list
MATCH (list:WordList {_file: $file}) RETURN list._groups AS groups;

// name: drop_word_list
MATCH (list:WordList {_file: $file}) DELETE list;

// name: add_word_list
CREATE (:WordList {name: $name, languages: $languages, _file: $file, _groups: $groups});
