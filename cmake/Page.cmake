# Puts plotly.js and the sources of host/report/page into one file, SORTIE_PAGE_FILE, for the program to hold.

set(SORTIE_PLOTLY_JS "" CACHE FILEPATH "A plotly.min.js to use, instead of the one that pip fetches")
set(plotly_version 7.3.0)  # Of the Python package, which holds plotly.js 4.4.0. Also in pyproject.toml.
set(plotly_sha256 b8f1723ead232c788fd26f1d49d2635d99f0040fc3b4a2544c4d90c490af6e95)

set(plotly_js ${SORTIE_PLOTLY_JS})
if(NOT plotly_js AND SKBUILD)  # There is no pip in a wheel's build, so pyproject.toml asks for the package.
  execute_process(COMMAND ${Python_EXECUTABLE} -c "import importlib.metadata as m; print(m.distribution('plotly').locate_file(''), end='')"
    OUTPUT_VARIABLE plotly_folder COMMAND_ERROR_IS_FATAL ANY)
elseif(NOT plotly_js)
  set(plotly_folder ${PROJECT_BINARY_DIR}/plotly-${plotly_version})
  if(NOT EXISTS ${plotly_folder}/plotly)
    message(STATUS "Sortie: fetching plotly ${plotly_version} with pip")
    file(WRITE ${plotly_folder}/requirements.txt "plotly==${plotly_version} --hash=sha256:${plotly_sha256}\n")
    execute_process(COMMAND python3 -m pip download --quiet --disable-pip-version-check --no-deps -r requirements.txt
      WORKING_DIRECTORY ${plotly_folder} RESULT_VARIABLE failed)
    if(failed)
      message(FATAL_ERROR "pip could not fetch plotly. Install pip, or give -DSORTIE_PLOTLY_JS=/path/to/plotly.min.js")
    endif()
    file(ARCHIVE_EXTRACT INPUT ${plotly_folder}/plotly-${plotly_version}-py3-none-any.whl DESTINATION ${plotly_folder}
      PATTERNS plotly/package_data/plotly.min.js */LICENSE.txt)
  endif()
endif()
if(NOT plotly_js)
  set(plotly_js ${plotly_folder}/plotly/package_data/plotly.min.js)
  file(READ ${plotly_folder}/plotly-${plotly_version}.dist-info/licenses/LICENSE.txt plotly_licence)
endif()
execute_process(COMMAND gzip -9 --no-name INPUT_FILE ${plotly_js} COMMAND base64 --wrap=0
  OUTPUT_VARIABLE plotly COMMAND_ERROR_IS_FATAL ANY)

set(page_folder ${PROJECT_SOURCE_DIR}/host/report/page)
file(GLOB modules CONFIGURE_DEPENDS ${page_folder}/*.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${modules} ${page_folder}/page.html ${page_folder}/style.css)

# Each module becomes a data: URL in the page's import map, so the browser links them, and no bundler is needed.
set(imports "{}")
foreach(module IN LISTS modules)
  file(READ ${module} text)
  string(REPLACE "from \"./" "from \"sortie/" text "${text}")
  foreach(code 25 0A 22 23 3C 5C)  # The characters that would end the URL, its JSON string or its element.
    math(EXPR number 0x${code})
    string(ASCII ${number} character)
    string(REPLACE "${character}" "%${code}" text "${text}")
  endforeach()
  cmake_path(GET module FILENAME name)
  string(JSON imports SET "${imports}" sortie/${name} "\"data:text/javascript,${text}\"")
endforeach()
file(READ ${page_folder}/style.css style)
file(READ ${page_folder}/page.html page)
string(REPLACE "/* style.css */" "${style}" page "${page}")
string(REPLACE "\"@MODULES@\"" "${imports}" page "${page}")
string(REPLACE "@PLOTLY_LICENCE@" "${plotly_licence}" page "${page}")
string(REPLACE "@PLOTLY@" "${plotly}" page "${page}")

set(SORTIE_PAGE_FILE ${PROJECT_BINARY_DIR}/page.html)
file(WRITE ${SORTIE_PAGE_FILE}.new "${page}")
file(COPY_FILE ${SORTIE_PAGE_FILE}.new ${SORTIE_PAGE_FILE} ONLY_IF_DIFFERENT)
