# `cmake --install` and CPack. The installed tree may be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
include(${CMAKE_CURRENT_LIST_DIR}/Notices.cmake)

install(TARGETS sortie)
if(TARGET sortie_mpi)
  install(TARGETS sortie_mpi DESTINATION lib/sortie)
  set_target_properties(sortie PROPERTIES INSTALL_RPATH $ORIGIN/../lib/sortie)
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/sortie)
install(TARGETS sortie_library EXPORT sortie INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ TYPE INCLUDE)
install(EXPORT sortie NAMESPACE sortie:: FILE sortie-targets.cmake DESTINATION ${package_folder})

# What a program with a mission of the user's own is built from.
install(TARGETS sortie_cli sortie_host sortie_kernels DESTINATION lib/sortie)
if(SORTIE_WITH_CUDA)
  install(FILES $<TARGET_FILE:CUDA::cudart_static> DESTINATION lib/sortie)
endif()
install(DIRECTORY host kernels DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/sortie/engine FILES_MATCHING PATTERN *.hpp)
configure_package_config_file(cmake/sortie-config.cmake.in sortie-config.cmake INSTALL_DESTINATION ${package_folder}
  PATH_VARS CMAKE_INSTALL_INCLUDEDIR)
install(FILES ${PROJECT_BINARY_DIR}/sortie-config.cmake cmake/Cuda.cmake cmake/Dependencies.cmake cmake/Kernels.cmake
  cmake/Options.cmake cmake/OwnMission.cmake cmake/nvcc.options DESTINATION ${package_folder})
write_basic_package_version_file(sortie-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/sortie-config-version.cmake DESTINATION ${package_folder})

# Installs what a command of the program prints.
function(sortie_install_output command file folder)
  set(output ${PROJECT_BINARY_DIR}/printed/${file})
  add_custom_command(OUTPUT ${output} COMMAND sortie ${command} > ${output} DEPENDS sortie)
  add_custom_target(sortie_${command} ALL DEPENDS ${output})
  install(FILES ${output} DESTINATION ${folder})
endfunction()
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/printed)
sortie_install_output(manual sortie.1 ${CMAKE_INSTALL_MANDIR}/man1)
sortie_install_output(completion sortie ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
sortie_install_output(schema study.schema.json ${CMAKE_INSTALL_DATADIR}/sortie)

install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)
sortie_install_notices(${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR TGZ)
find_program(dpkg dpkg NO_CACHE)
if(dpkg)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Sortie developers")
set(CPACK_PACKAGE_DESCRIPTION "It flies randomized search missions and reports their statistics,\nand fits row patterns to found mines.")
set(CPACK_PACKAGE_FILE_NAME sortie-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
# dpkg-shlibdeps would make MPI a must, for the sake of its module.
execute_process(COMMAND getconf GNU_LIBC_VERSION OUTPUT_VARIABLE libc)
string(REGEX MATCH "[0-9.]+" libc "${libc}")
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6 (>= ${libc}), gdal-bin (>= 3.6)")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS mpich)
include(CPack)
